#pragma once

#include "core/analysis/audit/audit.h"

#include <QStringList>

// What an audit needs to know of a Godot project: its scenes, and where in them a finding lies.
namespace hitscope {

/// The text and binary scenes that Godot lists, except those under res://addons, as absolute paths in order.
Result<QStringList> scenesOfGodotProject(const QString& projectFile);

struct GodotSource {
    /// The absolute path, and the line of the shape's node or of the tile. Empty and 0 if there is none.
    QString file{};
    std::int64_t line = 0;
    /// The finding's correction as properties, under a comment for each section. Empty without one.
    std::string code{};
    /// The same in a sentence: "In Godot, set radius = 30.0 on the CapsuleShape2D."
    std::string sentence{};
};

/// Adds each source's sentence to its finding's remedy, and returns one source for each finding. Those that lie in no
/// Godot scene, or in one that can no longer be read, are empty.
std::vector<GodotSource> addGodotRemedies(const Scene& scene, std::vector<AuditFinding>& findings);

} // namespace hitscope
