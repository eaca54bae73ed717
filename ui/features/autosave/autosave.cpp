#include "ui/features/autosave/autosave.h"

#include "core/io/files.h"
#include "ui/widgets/plain_text.h"
#include "ui/workbench/workbench.h"

#include <QApplication>
#include <QDateTime>
#include <QDir>
#include <QMessageBox>
#include <QPushButton>
#include <QStandardPaths>
#include <QUuid>

namespace hitscope {

QString Autosave::Copy::originalPath() const
{
    const auto bytes = readFile(pathFile());
    return bytes ? QString::fromUtf8(*bytes) : QString();
}

void Autosave::Copy::remove() const
{
    QFile::remove(sceneFile());
    QFile::remove(pathFile());
    QFile::remove(digestFile());
}

Autosave::Autosave(Document& document, FileController& files, QWidget* window)
    : m_document(document), m_files(files), m_window(window)
{
    m_due.setSingleShot(true);
    m_due.setInterval(2000);
    connect(&m_due, &QTimer::timeout, this, &Autosave::write);
    connect(&document.undoStack(), &QUndoStack::indexChanged, this, &Autosave::followHistory);
    connect(&document.undoStack(), &QUndoStack::cleanChanged, this, &Autosave::followHistory);
    QTimer::singleShot(0, this, &Autosave::offerOnceIdle);
}

QString Autosave::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/autosave";
}

void Autosave::discard()
{
    m_due.stop();
    m_writer.cancelAndWait();
    if (m_own) {
        m_own->remove();
        m_own.reset();
    }
}

bool Autosave::offerRecovery()
{
    bool found = false;
    for (const QFileInfo& file : QDir(folder()).entryInfoList({"*.hitscope"}, QDir::Files, QDir::Time)) {
        auto copy = claim(file.dir().filePath(file.completeBaseName()));
        if (!copy || !QFile::exists(copy->sceneFile())) {
            continue;
        }
        found = true;
        const Choice choice = ask(*copy);
        if (choice == Choice::Delete) {
            copy->remove();
        } else if (choice == Choice::Recover && recover(std::move(*copy))) {
            break;
        }
    }
    return found;
}

std::optional<Autosave::Copy> Autosave::claim(const QString& stem)
{
    Copy copy{stem, std::make_unique<QLockFile>(stem + ".lock")};
    // A lock is stale only when its process has ended, never by its age.
    copy.lock->setStaleLockTime(0);
    return copy.lock->tryLock() ? std::optional(std::move(copy)) : std::nullopt;
}

void Autosave::followHistory()
{
    if (!m_document.isModified()) {
        discard();
    } else if (!m_due.isActive()) {
        m_due.start();
    }
}

void Autosave::write()
{
    if (m_document.isPreviewing() || m_writer.isBusy()) {
        m_due.start();
        return;
    }
    if (!m_own && QDir().mkpath(folder())) {
        m_own = claim(folder() + "/" + QUuid::createUuid().toString(QUuid::Id128));
    }
    if (!m_own) {
        report(Error{.file = folder().toStdString(), .cause = "cannot be written"});
        return;
    }
    m_writer.start([this, file = m_files.contents(), original = m_files.path(), sceneFile = m_own->sceneFile(),
                    pathFile = m_own->pathFile(), digest = m_files.digest(),
                    digestFile = m_own->digestFile()](const std::stop_token&) {
        Status written = writeFile(pathFile, original.toUtf8());
        written = written ? writeFile(digestFile, digest) : written;
        written = written ? writeFile(sceneFile, formatScene(file, {})) : written;
        return [this, written] { report(written); };
    });
}

void Autosave::report(const Status& written)
{
    if (!std::exchange(m_failing, !written) && !written) {
        emit m_document.refused(tr("autosave: %1").arg(toQt(written.error().message())));
    }
}

void Autosave::offerOnceIdle()
{
    // A file that is still being opened would replace what is recovered meanwhile.
    if (QApplication::activeModalWidget() != nullptr) {
        QTimer::singleShot(200, this, &Autosave::offerOnceIdle);
    } else {
        offerRecovery();
    }
}

Autosave::Choice Autosave::ask(const Copy& copy) const
{
    const QString original = copy.originalPath();
    const QString name = original.isEmpty() ? tr("an untitled scene") : QDir::toNativeSeparators(original);
    QMessageBox box(QMessageBox::Question, tr("Recover Unsaved Work"), {}, QMessageBox::NoButton, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setText(tr("Hitscope ended with unsaved changes to %1. They were autosaved on %2.\n\n"
                   "Recovering them changes no file until you save. Not Now keeps them for later.")
                    .arg(name, QFileInfo(copy.sceneFile()).lastModified().toString("yyyy-MM-dd, HH:mm")));
    QPushButton* recover = box.addButton(tr("&Recover"), QMessageBox::AcceptRole);
    const QPushButton* remove = box.addButton(tr("&Delete…"), QMessageBox::DestructiveRole);
    box.setEscapeButton(box.addButton(tr("&Not Now"), QMessageBox::RejectRole));
    box.setDefaultButton(recover);
    box.exec();
    if (box.clickedButton() != remove) {
        return box.clickedButton() == recover ? Choice::Recover : Choice::Keep;
    }
    QMessageBox sure(QMessageBox::Warning, tr("Delete Unsaved Work"), {}, QMessageBox::Discard | QMessageBox::Cancel,
                     m_window);
    sure.setTextFormat(Qt::PlainText);
    sure.setText(tr("Delete the unsaved changes to %1? This cannot be undone.").arg(name));
    sure.button(QMessageBox::Discard)->setText(tr("&Delete"));
    sure.setDefaultButton(QMessageBox::Cancel);
    return sure.exec() == QMessageBox::Discard ? Choice::Delete : Choice::Keep;
}

bool Autosave::recover(Copy copy)
{
    const auto bytes = readFile(copy.sceneFile());
    auto file = bytes ? parseScene(*bytes, copy.sceneFile(), MissingAssets::Placeholders) : bytes.error();
    if (!file) {
        showProblem(m_window, tr("The work could not be recovered. Its file is kept."), {file.error().message()});
        return false;
    }
    // Without a digest, the original counts as changed, so that saving over it asks first.
    const auto digest = readFile(copy.digestFile());
    if (!m_files.openUnsaved(std::move(*file), copy.originalPath(), digest ? *digest : QByteArray())) {
        return false;
    }
    // Keep the recovered file as this window's autosave, so that a crash here still leaves one.
    discard();
    m_own = std::move(copy);
    return true;
}

void installAutosave(Workbench& bench)
{
    if (!bench.secondWindow) {
        // This window holds only lessons, whose scenes are not the user's work.
        return;
    }
    auto& autosave = bench.make<Autosave>(bench.document, bench.files, &bench.window);
    QObject::connect(&bench, &Workbench::closed, &autosave, &Autosave::discard);
    bench.actions.add("file.open", {"recover", Autosave::tr("Recover &Unsaved Work…"), {}, [&] {
                                        if (!autosave.offerRecovery()) {
                                            showProblem(&bench.window, Autosave::tr("No unsaved work was left behind."),
                                                        {});
                                        }
                                    }});
}

} // namespace hitscope
