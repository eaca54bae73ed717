#include "core/analysis/recorded/filter_watch.h"

#include "core/analysis/method_table.h"

namespace hitscope {
namespace {

std::optional<SetupFault> askMethodForFilter(const Recording& recording, const GameFrame& frame, const Call& call)
{
    const Causes filters{Cause::Layers, Cause::Disabled, Cause::NotMonitoring, Cause::WrongSignal};
    const auto method = findMethod(recording.site(call.site).method);
    if (!method || (*method)->reviewSetup == nullptr) {
        return std::nullopt;
    }
    GameFrame pair{frame.index};
    std::ranges::copy_if(frame.objects, std::back_inserter(pair.objects), [&](const ShownObject& object) {
        return object.object == call.a.object || object.object == call.b.object;
    });
    const auto posed = recording.sceneOf(pair, &call);
    if (!posed) {
        throw DamagedRecording{posed.error()};
    }
    if (posed->pair) {
        for (const SetupFault& fault : (*method)->reviewSetup({posed->scene, posed->pair->a, posed->pair->b}, {})) {
            if (filters.has(fault.cause)) {
                return fault;
            }
        }
    }
    return std::nullopt;
}

} // namespace

const SetupFault* FilterWatch::faultOf(const Recording& recording, const GameFrame& frame, const Call& call)
{
    constexpr std::size_t mostRemembered = 100'000;
    if (call.hit || call.a.shape.kind != TestedShape::Kind::Body || call.b.shape.kind != TestedShape::Kind::Body ||
        !shapesOverlapDeeply(call)) {
        return nullptr;
    }
    if (m_faults.size() >= mostRemembered) {
        m_faults.clear();
    }
    const auto [entry, isNew] = m_faults.try_emplace({call.site, call.a.body->id, call.b.body->id, call.b.drawnBy});
    if (isNew) {
        entry->second = askMethodForFilter(recording, frame, call);
    }
    return entry->second ? &*entry->second : nullptr;
}

bool FilterWatch::add(const Recording& recording, const GameFrame& frame, std::size_t index)
{
    const Call& call = frame.calls[index];
    const SetupFault* fault = faultOf(recording, frame, call);
    if (fault != nullptr) {
        const Rect common = intersection(call.a.shape.box, call.b.shape.box).value_or(Rect{});
        const auto entry =
            m_filtered.try_emplace({call.site, fault->cause, call.b.drawnBy}, Filtered{call.site, *fault});
        entry.first->second.overlaps.add(frame, index, std::min(common.width(), common.height()));
    }
    return fault != nullptr;
}

} // namespace hitscope
