#include "ui/features/godot/write_dialog.h"

#include "core/support/text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QFontDatabase>
#include <QPlainTextEdit>
#include <QPushButton>

namespace hitscope {

GodotWriteDialog::GodotWriteDialog(const GodotWrite& prepared, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Write to Godot"));
    QStringList parts;
    for (const GodotFileChange& file : prepared.files) {
        parts.append(QDir::toNativeSeparators(file.path) + "\n" + toQt(file.difference));
    }
    auto* difference = named("godotDifference", new QPlainTextEdit(parts.join('\n')));
    difference->setAccessibleName(tr("The lines that change"));
    difference->setReadOnly(true);
    difference->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    auto* warnings = named("godotWarnings", boldLabel());
    warnings->setText(toQt(join(prepared.warnings, "\n")));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Write"), QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    setLayout(
        vbox({plainLabel(tr("These lines change, and nothing else.")), stretched(difference), warnings,
              plainLabel(tr("If Godot has the scene open, choose to reload it from disk when Godot asks.")), buttons},
             10));
    warnings->setVisible(!prepared.warnings.empty());
    resize(fontMetrics().averageCharWidth() * 100, fontMetrics().height() * 26);
}

} // namespace hitscope
