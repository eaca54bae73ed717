#include "ui/workbench/file_controller.h"

#include "core/analysis/method_table.h"
#include "core/io/assets.h"
#include "core/io/files.h"
#include "core/io/recording/recording_file.h"
#include "ui/document/commands.h"
#include "ui/document/transforms.h"
#include "ui/widgets/plain_text.h"
#include "ui/workbench/disk_conflict.h"
#include "ui/workbench/examples.h"
#include "ui/workbench/opening.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace hitscope {
namespace {

constexpr const char* recentKey = "recentFiles";

QStringList recentFiles()
{
    return QSettings().value(recentKey).toStringList();
}

void addRecentFile(const QString& path)
{
    constexpr qsizetype mostRecent = 10;
    QStringList recent = recentFiles();
    recent.removeAll(path);
    recent.prepend(path);
    QSettings().setValue(recentKey, recent.mid(0, mostRecent));
}

/// A field or a rename commits what was typed when it loses the focus.
void commitTyping(const QWidget& window)
{
    if (auto* field = qobject_cast<QLineEdit*>(window.focusWidget())) {
        field->clearFocus();
    }
}

} // namespace

FileController::FileController(Document& document, Inspector& inspector, QWidget* window)
    : QObject(window), m_document(document), m_inspector(inspector), m_window(window)
{
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &FileController::updateTitle);
    updateTitle();
}

QString FileController::displayName() const
{
    return m_path.isEmpty() ? tr("Untitled") : QFileInfo(m_path).fileName();
}

SceneFile FileController::contents() const
{
    const bool isHidden = m_document.isShowingFrame() && !m_document.hasOnlyFrame();
    const Scene& scene = isHidden ? m_document.ownScene() : m_document.scene();
    const std::optional<NodePair> pair = isHidden ? std::nullopt : m_document.pair();
    const Engine* engine = m_inspector.engine();
    const Method* implied = &impliedTest(engine != nullptr ? engine->id : "");
    return {scene,
            {pair != onlyPair(scene) ? pair : std::nullopt,
             &m_inspector.chosen() != implied ? m_inspector.chosen().id : "", m_inspector.settings(),
             engine != nullptr ? engine->id : ""}};
}

void FileController::newScene()
{
    if (mayDiscard()) {
        show({});
    }
}

void FileController::openWithDialog()
{
    const QString filter = dialogFilter({FileRole::Scene, FileRole::Import, FileRole::GameLog}) + ";;" +
                           dialogFilter({FileRole::Scene}) + tr(";;All files (*)");
    if (const QStringList paths = QFileDialog::getOpenFileNames(m_window, tr("Open"), startFolder(), filter);
        !paths.isEmpty()) {
        open(paths);
    }
}

bool FileController::open(const QStringList& paths)
{
    QStringList others = paths;
    if (const auto recording = std::ranges::find_if(paths, isRecordingFile); recording != paths.end()) {
        others.removeOne(*recording);
        return openRecordingAlone(absolutePath(*recording), others);
    }
    const auto log = std::ranges::find(paths, FileRole::GameLog, roleOf);
    // Without a scene to replay it against, a log is left to be refused by its reader.
    const bool replays =
        log != paths.end() && (paths.size() > 1 || !m_document.ownScene().children(NodeId::Stage).empty());
    if (replays) {
        others.removeOne(*log);
    }
    const bool isOpen = others.isEmpty() || openScenesAndArt(others);
    if (isOpen && replays) {
        emit logGiven(*log);
    }
    return isOpen;
}

bool FileController::openRecordingAlone(const QString& path, const QStringList& others)
{
    const auto recording = openRecording(path);
    if (!recording) {
        showProblem(m_window, tr("The file could not be opened."), {recording.error().message()});
        return false;
    }
    if (!openUntitled({})) {
        return false;
    }
    addRecentFile(path);
    setTitle(QFileInfo(path).fileName());
    emit recordingOpened(path, *recording);
    std::vector<std::string> warnings;
    for (const QString& other : others) {
        warnings.push_back(other.toStdString() + ": it was not opened, because a recording opens alone");
    }
    emit warned(warnings);
    return true;
}

bool FileController::openScenesAndArt(const QStringList& paths)
{
    // Taken first, so that a change while the file is read counts as a later one.
    const QByteArray digest = digestOf(paths.front());
    std::vector<OpenedFile> files = openOrReport(paths, m_window);
    if (files.empty() || !mayDiscard()) {
        return false;
    }
    if (paths.size() == 1 && files.front().isScene) {
        show(files.front().contents, absolutePath(paths.front()), digest);
        emit warned(warningsOf(files));
        // Asked about unsaved work, the user may just have saved over this very file.
        followDisk();
        return true;
    }
    if (files.size() == 1) {
        // One file keeps its own coordinates, which for a map are the game's.
        show({.scene = sceneToAdd(files.front()), .focus = {.engine = files.front().contents.focus.engine}});
        emit imported(files.front());
        emit warned(warningsOf(files));
        return true;
    }
    Document draft;
    Commands(draft).add({}, scenesToAdd(files), Point{});
    Scene scene = draft.scene();
    const NodeIds top = scene.children(NodeId::Stage);
    moveOnStage(scene, top, -snapped(stageBox(scene, NodeId::Stage).value_or(Rect{}).topLeft(), 1));
    show({.scene = std::move(scene), .focus = {.pair = draft.pair()}});
    emit warned(warningsOf(files));
    return true;
}

void FileController::openExample(const QString& name)
{
    std::vector<OpenedFile> files = openOrReport({Example::pathOf(name)}, m_window);
    if (!files.empty()) {
        openUntitled(std::move(files.front().contents));
    }
}

bool FileController::openUntitled(SceneFile file)
{
    if (!mayDiscard()) {
        return false;
    }
    show(std::move(file));
    return true;
}

bool FileController::openUnsaved(SceneFile file, const QString& path, const QByteArray& digest)
{
    if (!mayDiscard()) {
        return false;
    }
    show(std::move(file), path, digest);
    m_document.undoStack().resetClean();
    return true;
}

void FileController::openAtStart()
{
    QStringList scenes = recentFiles();
    scenes.removeIf(isRecordingFile);
    const QString last = scenes.value(0);
    if (!QFileInfo::exists(last) || !open({last})) {
        openExample("near-miss");
        emit firstStarted();
    }
}

void FileController::followDisk()
{
    QString notice;
    if (isChangedOnDisk() && m_document.isModified()) {
        notice = tr("%1 has changed on disk, and this window has unsaved changes.").arg(displayName());
    } else if (const Status loaded = isChangedOnDisk() ? loadFromDisk() : Done{}; !loaded) {
        notice = tr("%1 has changed on disk, but cannot be read, so the earlier scene is shown.\n%2")
                     .arg(displayName(), toQt(loaded.error().message()));
    }
    emit conflictChanged(notice);
}

bool FileController::save()
{
    return m_path.isEmpty() ? saveWithDialog() : saveTo(m_path);
}

bool FileController::saveWithDialog()
{
    const QString path = askWhereToSave(tr("Save Scene"), dialogFilter({FileRole::Scene}), displayName());
    return !path.isEmpty() && saveTo(path);
}

void FileController::saveEmbeddedWithDialog()
{
    commitTyping(*m_window);
    m_document.cancelPreview();
    SceneFile file = contents();
    auto embedded = withAssetsEmbedded(file.scene);
    if (!embedded) {
        showProblem(m_window, tr("The scene was not saved."), {embedded.error().message()});
        return;
    }
    file.scene = std::move(*embedded);
    const QString path = askWhereToSave(tr("Save with Assets Embedded"), dialogFilter({FileRole::Scene}),
                                        QFileInfo(displayName()).completeBaseName() + "-embedded.hitscope");
    if (const QString written = path.isEmpty() ? path : write(file, path); !written.isEmpty() && written == m_path) {
        // The scene's own file is now unlike the document.
        setPath(written, digestOf(written));
        m_document.undoStack().resetClean();
    }
}

bool FileController::mayDiscard()
{
    commitTyping(*m_window);
    if (!m_document.isModified()) {
        return true;
    }
    QMessageBox box(QMessageBox::Question, tr("Unsaved Changes"), {},
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("Save the changes to %1?").arg(displayName()));
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileController::fillRecentMenu(QMenu& menu)
{
    menu.clear();
    for (const QString& path : recentFiles()) {
        menu.addAction(plainMenuText(QDir::toNativeSeparators(path)), this, [this, path] { open({path}); });
    }
    if (menu.isEmpty()) {
        menu.addAction(tr("No recent scenes"))->setEnabled(false);
    }
}

void FileController::fillExamplesMenu(QMenu& menu)
{
    for (const Example& example : builtInExamples()) {
        menu.addAction(example.title, this, [this, name = example.name] { openExample(name); });
    }
}

QString FileController::startFolder() const
{
    return m_path.isEmpty() ? QString() : QFileInfo(m_path).path();
}

void FileController::show(SceneFile file, const QString& path, const QByteArray& digest)
{
    m_document.replace(std::move(file.scene), file.focus.pair);
    showFocus(std::move(file.focus));
    setPath(path, digest);
}

void FileController::showFocus(Focus focus)
{
    m_inspector.setSettings(std::move(focus.settings));
    m_inspector.setEngine(findEngine(focus.engine));
    const auto method = findMethod(focus.method);
    m_inspector.choose(method ? **method : impliedTest(focus.engine));
}

bool FileController::isChangedOnDisk() const
{
    // Saving over a file that is gone loses nothing, and one that is closed to this user refuses the save itself.
    const QByteArray now = digestOf(m_path);
    return !now.isEmpty() && now != m_digest;
}

Status FileController::loadFromDisk()
{
    const QByteArray digest = digestOf(m_path);
    const auto bytes = readFile(m_path);
    auto file = bytes ? parseScene(*bytes, m_path, MissingAssets::Placeholders) : bytes.error();
    if (!file) {
        return file.error();
    }
    m_document.select({});
    m_document.applyReread(tr("Reload Scene"), file->scene);
    m_document.undoStack().setClean();
    if (file->focus.pair) {
        m_document.setPair(*file->focus.pair);
    }
    showFocus(std::move(file->focus));
    m_digest = digest;
    emit conflictChanged({});
    emit reloaded({m_path});
    emit warned(file->warnings);
    return Done{};
}

QString FileController::askWhereToSave(const QString& title, const QString& filters, const QString& name) const
{
    QFileDialog dialog(m_window, title, startFolder(), filters);
    const auto takeSuffix = [&](const QString& filter) {
        dialog.setDefaultSuffix(filter.section("*.", -1).chopped(1));
    };
    connect(&dialog, &QFileDialog::filterSelected, takeSuffix);
    takeSuffix(dialog.selectedNameFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QString FileController::write(const SceneFile& file, QString path)
{
    const bool isOwnFile = QFileInfo(path).canonicalFilePath() == QFileInfo(m_path).canonicalFilePath();
    switch (isOwnFile && isChangedOnDisk() ? askAboutConflict(m_window, path) : ConflictChoice::Overwrite) {
    case ConflictChoice::Overwrite:
        break;
    case ConflictChoice::KeepBoth:
        path = pathForOwnVersion(path);
        break;
    case ConflictChoice::LoadFromDisk:
        if (const Status loaded = loadFromDisk(); !loaded) {
            showProblem(m_window, tr("The file could not be opened."), {loaded.error().message()});
        }
        return {};
    case ConflictChoice::Cancel:
        return {};
    }
    if (const auto written = saveScene(file, path); !written) {
        showProblem(m_window, tr("The scene was not saved. Any earlier file is unchanged."),
                    {written.error().message()});
        return {};
    }
    emit saved(absolutePath(path));
    return absolutePath(path);
}

bool FileController::saveTo(const QString& path)
{
    commitTyping(*m_window);
    // What is saved is what is seen.
    m_document.hasOnlyFrame() ? m_document.cancelPreview() : m_document.leaveFrame();
    const QString written = write(contents(), path);
    if (written.isEmpty()) {
        return false;
    }
    m_document.keepFrame({});
    m_document.undoStack().setClean();
    setPath(written, digestOf(written));
    return true;
}

void FileController::setPath(const QString& path, const QByteArray& digest)
{
    m_path = path;
    m_digest = digest;
    if (!path.isEmpty()) {
        addRecentFile(path);
    }
    setTitle({});
    emit conflictChanged({});
    emit pathChanged();
}

void FileController::setTitle(const QString& title)
{
    m_title = title;
    updateTitle();
}

void FileController::updateTitle()
{
    m_window->setWindowTitle((m_title.isEmpty() ? displayName() : QString(m_title)).replace("[*]", "[*][*]") + "[*]");
    m_window->setWindowModified(m_document.isModified());
}

} // namespace hitscope
