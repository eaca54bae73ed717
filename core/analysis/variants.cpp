#include "core/analysis/variants.h"

namespace hitscope {

std::vector<VariantOutcome> testVariants(InspectionRequest request, NodeId node, const std::vector<Node>& variants,
                                         const std::stop_token& stop)
{
    std::vector<VariantOutcome> outcomes;
    for (const Node& variant : variants) {
        request.scene.edit(node) = variant;
        const Inspection inspection = inspect(request, stop);
        if (stop.stop_requested()) {
            break;
        }
        const MethodRun& run = inspection.runs.front();
        outcomes.push_back({run.answer.hit, run.verdict && isWrong(*run.verdict)});
    }
    return outcomes;
}

} // namespace hitscope
