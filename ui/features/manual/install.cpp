#include "ui/features/manual/manual_page.h"
#include "ui/widgets/layout.h"
#include "ui/workbench/workbench.h"

#include <QLineEdit>
#include <QPushButton>
#include <QShortcut>

namespace hitscope {
namespace {

/// A window of its own, so that it can stand beside the one that it describes.
ManualPage* makeManualWindow(QWidget& window)
{
    auto* frame = new QWidget(&window, Qt::Window);
    auto* page = new ManualPage;
    auto* back = new QPushButton(ManualPage::tr("&Back"));
    auto* contents = new QPushButton(ManualPage::tr("&Contents"));
    auto* search = new QLineEdit;
    search->setPlaceholderText(ManualPage::tr("Find on this page, with Enter"));
    search->setAccessibleName(ManualPage::tr("Find on this page"));
    back->setEnabled(false);
    frame->setWindowTitle(ManualPage::tr("Manual"));
    frame->setLayout(vbox({hbox({back, contents, stretched(search)}, 0), stretched(page)}, 6));
    frame->resize(840, 720);
    QObject::connect(back, &QPushButton::clicked, page, &ManualPage::backward);
    QObject::connect(page, &ManualPage::backwardAvailable, back, &QWidget::setEnabled);
    QObject::connect(contents, &QPushButton::clicked, page, [page] { page->open("README.md"); });
    QObject::connect(new QShortcut(QKeySequence::Find, frame), &QShortcut::activated, search,
                     qOverload<>(&QWidget::setFocus));
    QObject::connect(search, &QLineEdit::returnPressed, page, [page, search] {
        if (!page->find(search->text())) {
            page->moveCursor(QTextCursor::Start);
            page->find(search->text());
        }
    });
    page->setFocus();
    return page;
}

} // namespace

void installManual(Workbench& bench)
{
    // It is made when it is first asked for.
    const auto made = std::make_shared<ManualPage*>();
    const auto opener = [&bench, made](const char* link) {
        return [&bench, made, link] {
            *made = *made != nullptr ? *made : makeManualWindow(bench.window);
            ManualPage& page = **made;
            showWithinScreen(*page.window());
            page.window()->raise();
            page.open(link);
        };
    };
    bench.actions.add("help.manual",
                      {"manual", ManualPage::tr("&Manual"), {ManualPage::tr("Shift+F1")}, opener("README.md")});
    bench.actions.add("help.manual", {"tour", ManualPage::tr("Ten-Minute &Tour"), {}, opener("tour.md")});
    bench.actions.add("help.manual", {"glossary", ManualPage::tr("&Glossary"), {}, opener("glossary.md")});
}

} // namespace hitscope
