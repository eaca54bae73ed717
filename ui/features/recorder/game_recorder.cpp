#include "ui/features/recorder/game_recorder.h"

#include "core/io/recording/recording_file.h"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

namespace hitscope {
namespace {

QString freeRecordingPath(const QString& workingFolder)
{
    const QString game = QDir(workingFolder) == QDir::home() ? QString() : QDir(workingFolder).dirName();
    const QString stem = GameRecorder::folder() + "/" + (game.isEmpty() || game.startsWith('.') ? "game" : game) +
                         QDateTime::currentDateTime().toString("-yyyyMMdd-HHmmss");
    QString path = stem + ".hitrec";
    for (int number = 2; QFileInfo::exists(path); ++number) {
        path = stem + "-" + QString::number(number) + ".hitrec";
    }
    return path;
}

} // namespace

GameRecorder::GameRecorder()
{
    constexpr qsizetype mostErrorBytes = 4096;
    m_process.setProcessChannelMode(QProcess::ForwardedOutputChannel);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_polls.setInterval(100);
    connect(&m_polls, &QTimer::timeout, this, &GameRecorder::lookForFrame);
    connect(&m_process, &QProcess::stateChanged, this, &GameRecorder::stateChanged);
    connect(&m_process, &QProcess::finished, this, &GameRecorder::finish);
    connect(&m_process, &QProcess::readyReadStandardError, this,
            [this] { m_errors = (m_errors + m_process.readAllStandardError()).right(mostErrorBytes); });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            m_polls.stop();
            emit failed({(program + ": " + m_process.errorString()).toStdString()});
        }
    });
}

GameRecorder::~GameRecorder()
{
    m_process.disconnect(this);
    if (isRunning()) {
        m_process.terminate();
        m_process.waitForFinished(5000);
    }
}

QString GameRecorder::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recordings";
}

void GameRecorder::start(const QString& command, const QString& workingFolder)
{
    if (!QDir().mkpath(folder())) {
        emit failed({folder().toStdString() + ": this folder for recordings cannot be made"});
        return;
    }
    m_command = command;
    m_path = freeRecordingPath(workingFolder);
    m_errors.clear();
    m_hasFrame = false;
    m_wasStopped = false;
    m_polls.start();
    m_process.setWorkingDirectory(workingFolder);
    m_process.start(program, QStringList{"record", "-o", m_path, "--"} + QProcess::splitCommand(command));
}

void GameRecorder::stop()
{
    m_wasStopped = true;
    m_process.terminate();
}

void GameRecorder::lookForFrame()
{
    if (const auto recording = m_hasFrame ? Error{} : openRecording(m_path);
        recording && (*recording)->frameCount() > 0) {
        m_hasFrame = true;
        m_polls.stop();
        emit stateChanged();
        emit firstFrameCame(m_path);
    }
}

void GameRecorder::finish(int status, QProcess::ExitStatus how)
{
    constexpr qsizetype mostLines = 12;
    m_polls.stop();
    lookForFrame();
    const QStringList lines = QString::fromLocal8Bit(m_errors).trimmed().split('\n');
    const QString said = lines.mid(std::max<qsizetype>(lines.size() - mostLines, 0)).join('\n');
    const QString ending = how == QProcess::CrashExit
                               ? tr("%1 was killed.").arg(m_command)
                               : tr("%1 ended with exit status %2.").arg(m_command, QString::number(status));
    std::vector<std::string> causes{ending.toStdString()};
    if (!said.isEmpty()) {
        causes.push_back(said.toStdString());
    }
    if (!m_hasFrame) {
        if (openRecording(m_path)) {
            QFile::remove(m_path);
        }
        if (!m_wasStopped) {
            emit failed(causes);
        }
    } else if (!m_wasStopped && (how == QProcess::CrashExit || status != 0)) {
        emit warned(causes);
    }
}

} // namespace hitscope
