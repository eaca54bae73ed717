#include "ui/features/lessons/diagrams/diagram_set.h"

namespace hitscope {

DiagramSet::DiagramSet(const Document& document, const Inspector& inspector)
    : m_document(document), m_inspector(inspector)
{
    connect(&document, &Document::changed, this, &DiagramSet::forgetViews);
    connect(&inspector, &Inspector::choicesChanged, this, &DiagramSet::forgetViews);
    connect(&inspector, &Inspector::resultChanged, this, &DiagramSet::forgetViews);
}

void DiagramSet::show(const std::vector<std::string>& names)
{
    m_shown.clear();
    for (const DiagramKind& kind : diagramKinds()) {
        if (std::ranges::count(names, kind.name) > 0) {
            m_shown.push_back({&kind, Json::object()});
            for (const DiagramSetting& setting : kind.settings) {
                m_shown.back().settings[setting.name] = setting.initial;
            }
        }
    }
    emit changed();
}

void DiagramSet::set(const DiagramKind& kind, const std::string& setting, const Json& value)
{
    if (const auto shown = std::ranges::find(m_shown, &kind, &Shown::kind); shown != m_shown.end()) {
        shown->settings[setting] = value;
        forgetViews();
    }
}

Json DiagramSet::value(const DiagramKind& kind, const std::string& key) const
{
    const auto shown = std::ranges::find(m_shown, &kind, &Shown::kind);
    if (shown == m_shown.end()) {
        return {};
    }
    return shown->settings.contains(key) ? shown->settings[key] : viewOf(*shown).readings.value(key, Json());
}

void DiagramSet::paint(OverlayCanvas& canvas) const
{
    for (const Shown& shown : m_shown) {
        if (const auto& paintOne = viewOf(shown).paint) {
            paintOne(canvas);
        }
    }
}

std::optional<Statement> DiagramSet::statement() const
{
    std::optional<Statement> topmost;
    for (const Shown& shown : m_shown) {
        topmost = viewOf(shown).statement ? viewOf(shown).statement : topmost;
    }
    return topmost;
}

const DiagramView& DiagramSet::viewOf(const Shown& shown) const
{
    if (!shown.view) {
        shown.view = std::make_shared<const DiagramView>(
            shown.kind->compute({m_document.scene(), m_document.pair(), m_inspector, shown.settings}));
    }
    return *shown.view;
}

void DiagramSet::forgetViews()
{
    for (const Shown& shown : m_shown) {
        shown.view.reset();
    }
    emit changed();
}

} // namespace hitscope
