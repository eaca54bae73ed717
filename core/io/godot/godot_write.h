#pragma once

#include "core/io/export_file.h"
#include "core/scene/sprite.h"

// Write to Godot: putting edited shapes back into the user's own .tscn and .tres files.
namespace hitscope {

struct GodotFileChange {
    QString path{};
    QByteArray before{};
    QByteArray after{};
    /// The changed lines, with "-" and "+" before them.
    std::string difference{};
};

struct GodotWrite {
    /// Only the files that change.
    std::vector<GodotFileChange> files{};
    /// What is shared with other objects, and what cannot be written.
    std::vector<std::string> warnings{};
    /// Whether the files can take every change.
    bool isComplete = true;
};

/// Whether any node is the root of a Godot scene.
bool comesFromGodot(const Scene& scene);
bool isGodotTileset(const SpriteAsset& sprite);

/// Works out the values that give Godot the scene's shapes. It writes nothing. Fails if there is something to write,
/// and a file has changed since the scene was read from it.
Result<GodotWrite> prepareGodotWrite(const Scene& scene);

/// Writes the files with exportFile, which first keeps a copy. Fails, and writes none, if one is no longer `before`.
Status writeToGodot(const GodotWrite& prepared, const BackupNotice& notice);

/// After writeToGodot: the scene with the shapes that the files now give, which shows an edit on all that share it.
/// A body keeps an edit that was not written.
Result<Scene> withWrittenShapes(const Scene& scene, const GodotWrite& written);

} // namespace hitscope
