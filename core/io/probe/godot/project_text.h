#pragma once

#include "core/io/text/json_fields.h"
#include "core/recording/game_frame.h"

#include <QHash>
#include <QStringList>
#include <set>

namespace hitscope::probe {

/// The scenes and scripts of a running Godot project, as lines of text. A game that runs from a pack has none.
class GodotProjectText {
public:
    /// The layers that things could be on.
    struct Layers {
        std::uint32_t areas = 0;
        std::uint32_t movingBodies = 0;
        std::uint32_t staticBodies = 0;
    };

    explicit GodotProjectText(const QString& folder);

    [[nodiscard]] bool isEmpty() const { return m_files.isEmpty(); }
    /// The file and the line of the probe's `node`, `function`, `made` or `tile`.
    [[nodiscard]] Site siteOf(JsonFields& fact) const;
    /// A sentence for each way of testing that the scripts use, and that a probe cannot see.
    [[nodiscard]] std::vector<std::string> blindSpots() const;
    /// Whether a script or an animation names a property that matches, and so may change it.
    [[nodiscard]] bool mayChange(const QString& propertyPattern) const;
    /// Of the nodes in all scenes but these, which are given as "res://…".
    [[nodiscard]] Layers layersOutside(const std::set<std::string>& scenes) const;

private:
    /// By the path within the project.
    QMap<QString, QStringList> m_files;
};

} // namespace hitscope::probe
