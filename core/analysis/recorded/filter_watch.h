#pragma once

#include "core/analysis/recorded/site_tally.h"
#include "core/collision/method.h"

namespace hitscope {

/// Explains the misses of bodies whose shapes overlap: by a layer, a switch, or a signal for another kind of body.
class FilterWatch {
public:
    /// The overlaps that one fault kept from one site.
    struct Filtered {
        SiteId site = SiteId::None;
        SetupFault fault{};
        /// Its errors are the shorter side of the box in which the two shapes overlap.
        CauseTally overlaps{};
    };

    /// What the site's method says keeps the call's bodies apart. Null for any other call.
    const SetupFault* faultOf(const Recording& recording, const GameFrame& frame, const Call& call);
    /// Counts the call, and returns true, if it has such a fault.
    bool add(const Recording& recording, const GameFrame& frame, std::size_t index);

    /// By the site, the cause, and the place that side B comes from.
    [[nodiscard]] const auto& filtered() const { return m_filtered; }

private:
    std::map<std::tuple<SiteId, BodyId, BodyId, SiteId>, std::optional<SetupFault>> m_faults;
    std::map<std::tuple<SiteId, Cause, SiteId>, Filtered> m_filtered;
};

} // namespace hitscope
