#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace hitscope::testing {

struct ProgramRun {
    /// -1 for a crash.
    int status;
    QByteArray out;
    std::string errors;

    [[nodiscard]] QJsonValue operator[](const char* key) const { return QJsonDocument::fromJson(out)[key]; }
};

/// Runs a program in `folder`, without a display.
ProgramRun runProgram(const QString& program, const QStringList& arguments, const QString& folder);

/// Runs the built hitscope with the words of `line`.
ProgramRun runHitscope(const QString& line, const QString& folder);

/// The same with --json. The exit status and standard error are added to the object, as "status" and "stderr".
QJsonObject runHitscopeForJson(const QString& line, const QString& folder);

} // namespace hitscope::testing
