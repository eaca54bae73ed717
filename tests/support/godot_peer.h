#pragma once

#include "tests/support/suite.h"

#include <QDir>
#include <QStandardPaths>

namespace hitscope::testing {

/// Where the launcher among the public files keeps Godot. Tests have a cache folder of their own, which is not it.
inline QString godotCache()
{
    return qEnvironmentVariable("GODOT4_CACHE", QDir::homePath() + "/.cache/godot4");
}

/// Pass these to runProgram, whose bare environment would otherwise make that launcher download Godot again.
inline QStringList godotVariables()
{
    return {"GODOT4_CACHE=" + godotCache()};
}

/// The program that runs Godot 4, or an empty string. It is HITSCOPE_GODOT, else `godot4` or `godot` on the PATH, else
/// the launcher among the public files. That one downloads Godot on its first run, so it only counts once it has.
/// Sets godotVariables in this process, for the programs that inherit its environment.
inline QString findGodot()
{
    qputenv("GODOT4_CACHE", godotCache().toLocal8Bit());
    if (QString named = qEnvironmentVariable("HITSCOPE_GODOT"); !named.isEmpty()) {
        return named;
    }
    for (const char* name : {"godot4", "godot"}) {
        if (QString found = QStandardPaths::findExecutable(name); !found.isEmpty()) {
            return found;
        }
    }
    const QString launcher = sharedPath("tools/godot4");
    return QFile::exists(launcher) && QFile::exists(godotCache() + "/root") ? launcher : QString();
}

} // namespace hitscope::testing

#define SKIP_WITHOUT_GODOT()                                                                                           \
    if (hitscope::testing::findGodot().isEmpty())                                                                      \
    QSKIP("Godot 4 was not found. HITSCOPE_GODOT names it.")
