#include "core/collision/trace.h"

#include "core/support/text.h"

namespace hitscope {

Point SampleGrid::pointOf(std::int64_t number) const
{
    const auto index = static_cast<std::size_t>(number);
    return {xs[index % xs.size()], ys[index / xs.size()]};
}

StepRange Trace::beginStep(std::string caption)
{
    m_captions.push_back(std::move(caption));
    return {.from = stepCount() - 1};
}

void Trace::addBoxes(const std::optional<Rect>& a, const std::optional<Rect>& b, const std::optional<Rect>& overlap,
                     StepRange steps)
{
    for (const auto& [box, role] : {std::pair(a, Role::A), std::pair(b, Role::B), std::pair(overlap, Role::Overlap)}) {
        if (box) {
            boxes.push_back({*box, role, steps});
        }
    }
}

void Trace::addGrid(SampleGrid samples)
{
    samples.firstStep = stepCount();
    grid = std::move(samples);
}

std::int64_t Trace::stepCount() const
{
    return std::ssize(m_captions) + (grid ? grid->taken() : 0);
}

std::string Trace::caption(std::int64_t step) const
{
    if (grid && step >= grid->firstStep) {
        const std::int64_t number = step - grid->firstStep;
        if (number < grid->taken()) {
            constexpr std::array outcomes{"hits neither", "hits only A", "hits only B",
                                          "hits both, so the search stops"};
            const Sample sample = grid->samples.values()[static_cast<std::size_t>(number)];
            return "Sample " + formatCount(number + 1, "") + " at " + describe(grid->pointOf(number)) + " " +
                   outcomes.at(static_cast<std::size_t>(sample)) + ".";
        }
        step -= grid->taken();
    }
    return m_captions.at(static_cast<std::size_t>(step));
}

} // namespace hitscope
