#pragma once

#include "ui/features/lessons/diagrams/diagram.h"

namespace hitscope {

/// The diagrams that a step shows, with their settings. Each is worked out when it is next wanted after a change.
class DiagramSet : public QObject {
    Q_OBJECT

public:
    DiagramSet(const Document& document, const Inspector& inspector);

    /// Shows only these, with their first settings.
    void show(const std::vector<std::string>& names);
    void set(const DiagramKind& kind, const std::string& setting, const Json& value);
    /// A setting or a reading. Null if the diagram is not shown.
    [[nodiscard]] Json value(const DiagramKind& kind, const std::string& key) const;

    void paint(OverlayCanvas& canvas) const;
    /// That of the topmost diagram that has one.
    [[nodiscard]] std::optional<Statement> statement() const;

signals:
    void changed();

private:
    struct Shown {
        const DiagramKind* kind;
        Json settings;
        /// Null until it is next wanted.
        mutable std::shared_ptr<const DiagramView> view{};
    };

    [[nodiscard]] const DiagramView& viewOf(const Shown& shown) const;
    void forgetViews();

    const Document& m_document;
    const Inspector& m_inspector;
    std::vector<Shown> m_shown;
};

} // namespace hitscope
