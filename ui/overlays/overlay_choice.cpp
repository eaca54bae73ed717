#include "ui/overlays/overlay_choice.h"

#include "core/analysis/method_table.h"

namespace hitscope {

OverlayChoice OverlayChoice::initial()
{
    return {.shown = {"bounds", "grid", "blend", rect}, .chosen = &methods().front()};
}

std::vector<std::string> OverlayChoice::names()
{
    std::vector<std::string> all(methods().size());
    std::ranges::transform(methods(), all.begin(), &Method::id);
    all.emplace_back(rect);
    return all;
}

InspectionRequest requestFor(const OverlayChoice& choice, Scene scene, NodePair pair, MethodSettings settings)
{
    InspectionRequest request{std::move(scene), pair, std::move(settings)};
    for (const Method& method : methods()) {
        const bool traced = choice.shows(method.id) || &method == choice.chosen || method.id == "blend";
        if (traced || choice.listsPublished || method.family != Method::Family::Published) {
            request.methods.push_back(&method);
        }
        if (traced) {
            request.traced.push_back(&method);
        }
    }
    return request;
}

} // namespace hitscope
