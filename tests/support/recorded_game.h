#pragma once

#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace hitscope::testing {

/// A copy of one of the games in tests/data/games, which a test can change, record and audit.
class RecordedGame {
public:
    explicit RecordedGame(const QString& name, QStringList variables = {}) : m_variables(std::move(variables))
    {
        for (const QFileInfo& file : QDir(sourcePath("tests/data/games/" + name)).entryInfoList(QDir::Files)) {
            write(file.fileName(), readBytes(file.filePath()));
        }
    }

    [[nodiscard]] QString folder() const { return m_folder.path(); }
    [[nodiscard]] QByteArray read(const QString& file) const { return readBytes(m_folder.filePath(file)); }
    void write(const QString& file, const QByteArray& text) const { writeBytes(m_folder.filePath(file), text); }
    /// Counts from 1, and is 0 if no line has these words.
    [[nodiscard]] int lineWith(const QString& file, const QByteArray& words) const
    {
        const QByteArray text = read(file);
        return text.contains(words) ? static_cast<int>(text.left(text.indexOf(words)).count('\n')) + 1 : 0;
    }

    [[nodiscard]] ProgramRun hitscope(const QStringList& words) const
    {
        return runProgram(QCoreApplication::applicationDirPath() + "/hitscope", words, folder(), m_variables);
    }
    [[nodiscard]] ProgramRun audit() const { return hitscope({"audit", "run.hitrec", "--json"}); }

private:
    QTemporaryDir m_folder;
    QStringList m_variables;
};

inline std::vector<QJsonValue> findingsOf(const ProgramRun& audit)
{
    const QJsonArray findings = audit["findings"].toArray();
    return {findings.begin(), findings.end()};
}

/// "file:line cause" for each finding, sorted.
inline QStringList placesOfFindings(const ProgramRun& audit)
{
    QStringList places;
    for (const QJsonValue& finding : findingsOf(audit)) {
        places.append(QStringLiteral("%1:%2 %3")
                          .arg(finding["source"]["file"].toString())
                          .arg(finding["source"]["line"].toInt())
                          .arg(finding["cause"].toString()));
    }
    places.sort();
    return places;
}

/// The first finding of this cause.
inline QJsonValue findingWithCause(const ProgramRun& audit, const QString& cause)
{
    for (const QJsonValue& finding : findingsOf(audit)) {
        if (finding["cause"] == cause) {
            return finding;
        }
    }
    return {};
}

} // namespace hitscope::testing
