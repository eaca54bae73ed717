#include "ui/features/reloading/file_watcher.h"

#include "core/io/assets.h"
#include "core/io/files.h"
#include "core/scene/restructure.h"

#include <QApplication>
#include <QFileInfo>

namespace hitscope {

FileWatcher::Stamp FileWatcher::Stamp::of(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? Stamp{file.size(), file.lastModified(), file.metadataChangeTime()} : Stamp{};
}

bool FileWatcher::Watch::isDue(const QString& path, bool hasFailed)
{
    const Stamp now = Stamp::of(path);
    const Stamp around = hasFailed && now != Stamp{} ? Stamp::of(QFileInfo(path).path()) : Stamp{};
    const bool isSettled = std::exchange(seen, now) == now;
    if (!isSettled || (now == read && (!hasFailed || around == folder))) {
        return false;
    }
    read = now;
    folder = around;
    return true;
}

void FileWatcher::Poll::run(const Problems& missing, const std::stop_token& stop)
{
    bool isImportDue = false;
    for (auto& [path, watch] : watches) {
        const QString name = QString::fromStdString(path);
        if (stop.stop_requested() || !watch.isDue(name, missing.contains(path) || outdated.contains(path))) {
            continue;
        }
        if (path == scenePath) {
            isSceneDue = true;
        } else if (imported && imported->contents.sources.contains(name)) {
            isImportDue = true;
        } else {
            reloadAsset(path, missing.contains(path));
        }
    }
    if (isImportDue) {
        repeatImport();
    }
}

void FileWatcher::Poll::reloadAsset(const std::string& path, bool isMissing)
{
    Scene next = after;
    Status read = reloadAssets(next, {{path, path}});
    if (read = read ? checkLimits(next, NodeId::Stage) : read; read) {
        after = std::move(next);
        reloaded.append(QString::fromStdString(path));
        outdated.erase(path);
    } else if (!isMissing) {
        outdated[path] = read.error().message();
    }
}

void FileWatcher::Poll::repeatImport()
{
    const QString path = imported->contents.sources.front();
    OpenedFile renewed = *imported;
    if (const Status done = reloadImport(after, renewed); done) {
        imported = std::make_shared<const OpenedFile>(std::move(renewed));
        reloaded.append(path);
    } else {
        refusal = tr("%1 has changed, but is shown as it was before: %2")
                      .arg(QFileInfo(path).fileName(), QString::fromStdString(done.error().message()));
    }
}

FileWatcher::FileWatcher(Document& document, FileController& files) : m_document(document), m_files(files)
{
    m_listing.setSingleShot(true);
    m_listing.setInterval(100);
    connect(&m_listing, &QTimer::timeout, this, &FileWatcher::listFiles);
    connect(&m_polling, &QTimer::timeout, this, &FileWatcher::poll);
    m_polling.start(300);
    connect(&files, &FileController::pathChanged, this, [this] {
        listFiles();
        if (!m_files.path().isEmpty()) {
            // It may have changed before it was first watched, as it may under work that was recovered after a crash.
            m_state.watches.at(m_files.path().toStdString()).read = {};
        }
    });
    connect(&files, &FileController::imported, this, [this](const OpenedFile& file) {
        if (!file.contents.sources.isEmpty()) {
            m_state.imported = std::make_shared<const OpenedFile>(file);
            listFiles();
        }
    });
    connect(&document, &Document::changed, this, [this](const DocumentChange& change) {
        if (change.replaced) {
            m_job.cancel();
            m_state = {};
            m_retired.clear();
        }
        if (m_document.isPreviewing()) {
            return;
        }
        if (change.scene.structure) {
            listFiles();
        } else if (change.scene.any()) {
            m_listing.start();
        }
    });
}

Status FileWatcher::locate(const std::string& lost, const QString& found)
{
    m_document.cancelPreview();
    const auto scene = withAssetLocated(m_document.ownScene(), lost, absolutePath(found));
    if (!scene) {
        return scene.error();
    }
    m_document.applyReread(tr("Locate Files"), *scene);
    listFiles();
    return Done{};
}

void FileWatcher::listFiles()
{
    m_listing.stop();
    std::set<std::string> paths = assetsOf(m_document.ownScene());
    for (const QString& source : m_state.imported ? m_state.imported->contents.sources : QStringList()) {
        paths.insert(source.toStdString());
    }
    if (!m_files.path().isEmpty()) {
        paths.insert(m_files.path().toStdString());
    }
    m_retired.merge(m_state.watches);
    for (const std::string& path : paths) {
        if (!m_state.watches.insert(m_retired.extract(path)).inserted) {
            const Stamp now = Stamp::of(QString::fromStdString(path));
            m_state.watches[path] = {now, now, {}};
        }
    }
    std::erase_if(m_state.outdated, [&](const auto& entry) { return !paths.contains(entry.first); });
    m_missing = missingAssetsOf(m_document.ownScene());
    emit problemsChanged();
}

bool FileWatcher::isUserBusy() const
{
    // An open dialog acts on the scene that it was opened for.
    return m_document.isPreviewing() || QApplication::activeModalWidget() != nullptr;
}

void FileWatcher::poll()
{
    if (m_state.watches.empty() || m_job.isBusy() || isUserBusy()) {
        return;
    }
    const auto next = std::make_shared<Poll>(
        Poll{m_state, m_files.path().toStdString(), m_document.ownScene(), m_document.ownScene()});
    m_job.start([this, next, missing = m_missing](const std::stop_token& stop) {
        next->run(missing, stop);
        return [this, next] { finish(*next); };
    });
}

void FileWatcher::finish(const Poll& poll)
{
    if (isUserBusy() || m_document.ownScene().changesSince(poll.before).any()) {
        // The user has gone on meanwhile, so the next poll starts over.
        return;
    }
    for (const auto& [path, watch] : poll.watches) {
        if (m_state.watches.contains(path)) {
            m_state.watches[path] = watch;
        }
    }
    m_state.imported = poll.imported;
    if (std::exchange(m_state.outdated, poll.outdated) != poll.outdated) {
        emit problemsChanged();
    }
    if (!poll.reloaded.isEmpty()) {
        m_document.applyReloaded(tr("Reload Files"), poll.after);
        listFiles();
        emit m_files.reloaded(poll.reloaded);
    }
    if (!poll.refusal.isEmpty()) {
        emit m_document.refused(poll.refusal);
    }
    if (poll.isSceneDue) {
        m_files.followDisk();
    }
}

} // namespace hitscope
