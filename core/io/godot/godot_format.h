#pragma once

#include "core/io/formats.h"

// Godot 4's scenes and projects as a file format. docs/godot.md says what is read.
namespace hitscope {

/// A text scene or resource of any version, or a project.godot.
bool isGodotFile(const InputFile& file);

/// A scene, or a project's main scene. Throws a ReadFailure.
SceneFile importGodot(const InputFile& file, const OpenOptions& options);

/// The project.godot that `path` is, or that the folder `path` holds. Empty for anything else.
QString godotProjectAt(const QString& path);

} // namespace hitscope
