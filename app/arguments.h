#pragma once

#include "core/support/result.h"

#include <QCommandLineParser>
#include <optional>

namespace hitscope {

/// Bad usage or bad input. It ends a subcommand with exit status 2.
struct Refusal {
    Error error;
};

/// The value, or else a Refusal. `file` and `place` fill in what the error leaves open.
template <class T> T accept(Result<T> result, const QString& file = {}, const QString& place = {})
{
    if (!result) {
        const Error& error = result.error();
        throw Refusal{{error.file.empty() ? file.toStdString() : error.file,
                       error.place.empty() ? place.toStdString() : error.place, error.cause}};
    }
    return std::move(*result);
}

[[noreturn]] void refuse(const QString& place, const QString& cause);

struct Flag {
    QString name{};
    /// The names of the values that follow it: none, one, or two as in "A B".
    QString values{};
    QString help{};
    QString letter{};
};

QString describeFlags(const std::vector<Flag>& flags);

/// A subcommand's parsed words. Negative numbers work as operands. Every getter throws a Refusal for a bad value.
class Arguments {
public:
    Arguments(const QStringList& words, QStringList operands, const std::vector<Flag>& flags, const QString& command);

    /// `name` is an operand, as "FILE", or a flag, as "scale". Of a repeated flag, the last counts.
    [[nodiscard]] QString text(const QString& name) const;
    /// The values of a last operand whose name ends in "...", which takes one or more.
    [[nodiscard]] QStringList operandsFrom(const QString& name) const;
    [[nodiscard]] QStringList texts(const QString& flag) const;
    [[nodiscard]] bool has(const QString& flag) const { return m_parser.isSet(flag); }
    [[nodiscard]] double number(const QString& name, double least, double most) const;
    [[nodiscard]] int integer(const QString& name, int least, int most) const;
    /// As many numbers, separated by commas, as `shape` names: "X,Y".
    [[nodiscard]] std::vector<double> numbers(const QString& flag, const QString& shape) const;
    /// Refuses a missing flag.
    void require(const QString& flag) const;

private:
    [[nodiscard]] QString placeOf(const QString& name) const { return m_operands.contains(name) ? name : "--" + name; }

    QStringList m_operands;
    QCommandLineParser m_parser;
};

} // namespace hitscope
