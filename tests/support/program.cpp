#include "tests/support/program.h"

#include <QCoreApplication>
#include <QProcess>

namespace hitscope::testing {

ProgramRun runProgram(const QString& program, const QStringList& arguments, const QString& folder)
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.setEnvironment({"LANG=C.UTF-8", "HOME=" + folder, "PATH=" + qEnvironmentVariable("PATH")});
    process.start(program, arguments);
    const bool ended = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError().toStdString()};
}

ProgramRun runHitscope(const QString& line, const QString& folder)
{
    return runProgram(QCoreApplication::applicationDirPath() + "/hitscope", line.split(' '), folder);
}

QJsonObject runHitscopeForJson(const QString& line, const QString& folder)
{
    const ProgramRun outcome = runHitscope(line + " --json", folder);
    QJsonObject result = QJsonDocument::fromJson(outcome.out).object();
    result["status"] = outcome.status;
    result["stderr"] = QString::fromStdString(outcome.errors);
    return result;
}

} // namespace hitscope::testing
