#pragma once

#include <cstdint>
#include <initializer_list>

namespace hitscope {

/// A way in which a method can be wrong. Where several would each explain a verdict, the earliest is named.
enum class Cause {
    Hidden,
    MixedSpaces,
    IgnoredTransform,
    EmptyBox,
    ClearPixels,
    FaintPixels,
    LooseFit,
    TightFit,
    ShortWindow,
    CornerPixel,
    SoftEdges,
    AlphaBitmask,
    NoSamples,
    WrongCorner,
    CoarseGrid,
    SubPixel,
    IgnoredMask,
    FlashStroke,
    NodeAlpha,
    RoundedPosition,
    TwipRounding,
    Layers,
    Touching,
    NegativeSize,
    Disabled,
    NotMonitoring,
    WrongSignal,
    OneWay,
    UnevenScale,
    StaleBody,
};

inline constexpr int causeCount = static_cast<int>(Cause::StaleBody) + 1;

class Causes {
public:
    constexpr Causes() = default;
    constexpr Causes(std::initializer_list<Cause> causes)
    {
        for (const Cause cause : causes) {
            m_bits |= 1U << static_cast<unsigned>(cause);
        }
    }

    [[nodiscard]] constexpr bool any() const { return m_bits != 0; }
    [[nodiscard]] constexpr bool has(Cause cause) const { return (*this & Causes{cause}).any(); }

    friend constexpr Causes operator|(Causes p, Causes q) { return withBits(p.m_bits | q.m_bits); }
    friend constexpr Causes operator&(Causes p, Causes q) { return withBits(p.m_bits & q.m_bits); }
    friend constexpr Causes operator-(Causes p, Causes q) { return withBits(p.m_bits & ~q.m_bits); }
    friend constexpr bool operator==(Causes, Causes) = default;
    friend constexpr bool operator<(Causes p, Causes q) { return p.m_bits < q.m_bits; }

private:
    static constexpr Causes withBits(std::uint32_t bits)
    {
        Causes causes;
        causes.m_bits = bits;
        return causes;
    }

    std::uint32_t m_bits = 0;
};

} // namespace hitscope
