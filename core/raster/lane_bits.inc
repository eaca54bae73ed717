// For files that Highway compiles once for each instruction set, so it has no include guard. It is not installed.

#include <array>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace hitscope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Bit n is set if lane n is true. There may be up to 16 lanes.
template <class Tag> HWY_INLINE unsigned bitsOf(Tag tag, hn::Mask<Tag> mask)
{
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return static_cast<unsigned>(hn::Lanes(tag) > 8 ? bytes[0] | (bytes[1] << 8) : bytes[0]);
}

} // namespace hitscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
