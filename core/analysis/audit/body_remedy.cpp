#include "core/analysis/audit/body_remedy.h"

#include "core/analysis/audit/fit_rules.h"
#include "core/analysis/audit/overlay.h"
#include "core/analysis/colliders/primitive_fit.h"

namespace hitscope::audit {

std::optional<std::vector<Node>> refittedColliders(const std::vector<const Subject*>& frames, int solidAlpha,
                                                   double allowance)
{
    const Subject& first = *frames.front();
    const ColliderKind kind = first.body.size() == 1 ? shapeOfCollider(first.body[0]).kind : ColliderKind::Freeform;
    std::vector<Figure> figures;
    std::optional<Rect> box;
    for (const Subject* frame : frames) {
        figures.push_back(frame->art);
        unite(box, solidBoxOf(*frame, solidAlpha));
    }
    if (!box || (kind != ColliderKind::Box && kind != ColliderKind::Circle && kind != ColliderKind::Capsule)) {
        return std::nullopt;
    }
    Node best = bestPrimitive(kind, figures, *box, solidAlpha);
    best.name = first.body[0].name;
    best.traits = first.body[0].traits;
    double gain = 0;
    std::size_t faulty = 0;
    for (const Subject* frame : frames) {
        Subject after = *frame;
        after.body = {best};
        if (const auto art = solidBoxOf(*frame, solidAlpha)) {
            gain += Overlay(after, *art, solidAlpha).fit() - Overlay(*frame, *art, solidAlpha).fit();
        }
        const auto found = judgeFit(after, solidAlpha, allowance);
        faulty += found && found->cause <= AuditCause::BadShape ? 1 : 0;
    }
    constexpr double leastGain = 0.005;
    if (gain < leastGain * static_cast<double>(frames.size()) || faulty * 2 > frames.size()) {
        return std::nullopt;
    }
    std::vector<Node> colliders = first.colliders;
    std::ranges::replace(colliders, first.body[0], best);
    return colliders;
}

} // namespace hitscope::audit
