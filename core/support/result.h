#pragma once

#include <string>
#include <utility>
#include <variant>

namespace hitscope {

/// Why input was refused. `file` and `place` are empty where they do not apply.
struct Error {
    std::string file{};
    std::string place{};
    std::string cause{};

    /// "file: place: cause", without the empty parts.
    [[nodiscard]] std::string message() const
    {
        return (file.empty() ? "" : file + ": ") + (place.empty() ? "" : place + ": ") + cause;
    }
};

/// A value, or the Error that prevented it. Reading the side that is absent throws std::bad_variant_access.
template <class T> class [[nodiscard]] Result {
public:
    Result(T value) : m_state(std::move(value)) {}
    Result(Error error) : m_state(std::move(error)) {}

    explicit operator bool() const { return m_state.index() == 0; }
    T& operator*() { return std::get<0>(m_state); }
    const T& operator*() const { return std::get<0>(m_state); }
    T* operator->() { return &std::get<0>(m_state); }
    const T* operator->() const { return &std::get<0>(m_state); }
    [[nodiscard]] const Error& error() const { return std::get<1>(m_state); }

private:
    std::variant<T, Error> m_state;
};

struct Done {};
using Status = Result<Done>;

} // namespace hitscope
