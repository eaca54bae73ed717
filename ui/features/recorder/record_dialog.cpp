#include "ui/features/recorder/record_dialog.h"

#include "ui/features/recorder/game_recorder.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace hitscope {

namespace {

/// Empty if none is installed.
QString installedBrowser()
{
    for (const char* name :
         {"chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "microsoft-edge", "brave-browser"}) {
        if (!QStandardPaths::findExecutable(name).isEmpty()) {
            return name;
        }
    }
    return {};
}

} // namespace

RecordDialog::RecordDialog(QWidget* parent)
    : QDialog(parent), m_command(named("recordCommand", new QLineEdit(QSettings().value("recordCommand").toString()))),
      m_folder(named("recordFolder", new QLineEdit(QSettings().value("recordFolder", QDir::currentPath()).toString()))),
      m_problem(named("recordProblem", boldLabel()))
{
    setWindowTitle(tr("Record a Game"));
    m_folder->setAccessibleName(tr("Working folder"));
    m_problem->hide();
    auto* browse = new QPushButton(tr("&Browse…"));
    browse->setAutoDefault(false);
    auto* folderRow = new QWidget;
    folderRow->setLayout(hbox({stretched(m_folder), browse}, 0));
    folderRow->setFocusProxy(m_folder);
    auto* form = new FieldGrid;
    form->addRow(tr("Command or address"), m_command);
    form->addRow(tr("Working folder"), folderRow);
    auto* examples = new FieldGrid;
    examples->addRow(tr("For pygame:"), plainLabel("python3 game.py"));
    examples->addRow(tr("For Godot:"), plainLabel("godot --path ."));
    examples->addRow(tr("For Phaser:"), plainLabel("http://localhost:5173"));
    // A button becomes the default only once it is inside its dialog.
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, this);
    buttons->addButton(tr("&Record"), QDialogButtonBox::AcceptRole)->setDefault(true);
    setLayout(vbox({plainLabel(tr("Say how to start your game, which needs no change. Play, and the "
                                  "timeline marks each collision that differs from what you saw.")),
                    examples, form, m_problem,
                    plainLabel(tr("Recordings are kept in %1").arg(QDir::toNativeSeparators(GameRecorder::folder()))),
                    spacer, buttons}));
    resize(560, sizeHint().height());
    m_command->setFocus();

    folderRow->setEnabled(!isAddress());
    connect(m_command, &QLineEdit::textChanged, this, [this, folderRow] { folderRow->setEnabled(!isAddress()); });
    connect(buttons, &QDialogButtonBox::accepted, this, &RecordDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(browse, &QPushButton::clicked, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, tr("Working Folder"), folder());
            !chosen.isEmpty()) {
            m_folder->setText(chosen);
        }
    });
}

bool RecordDialog::isAddress() const
{
    static const QRegularExpression address(R"(^\s*((https?|file)://|localhost\b|\d+\.\d+\.\d+\.\d+)[^\s"]*\s*$)");
    return m_command->text().contains(address);
}

QString RecordDialog::command() const
{
    return (isAddress() ? installedBrowser() + " " : "") + m_command->text().trimmed();
}

QString RecordDialog::folder() const
{
    const QString typed = isAddress() ? "~" : m_folder->text();
    return QDir(typed == "~" || typed.startsWith("~/") ? QDir::homePath() + typed.mid(1) : typed).absolutePath();
}

void RecordDialog::accept()
{
    m_problem->clear();
    if (command().isEmpty()) {
        m_problem->setText(tr("Give the command that starts the game."));
    } else if (isAddress() && installedBrowser().isEmpty()) {
        m_problem->setText(tr("Install Chromium or Chrome, or put its full path in front of the address."));
    } else if (!QFileInfo(folder()).isDir()) {
        m_problem->setText(tr("There is no folder %1.").arg(folder()));
    }
    if (!m_problem->text().isEmpty()) {
        m_problem->show();
        return;
    }
    QSettings().setValue("recordCommand", m_command->text().trimmed());
    if (!isAddress()) {
        QSettings().setValue("recordFolder", folder());
    }
    QDialog::accept();
}

} // namespace hitscope
