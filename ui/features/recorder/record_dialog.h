#pragma once

#include <QDialog>

class QLabel;
class QLineEdit;

namespace hitscope {

/// Asks for the command that starts a game and for its working folder, or for the address of a game in a page, and
/// remembers them.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    explicit RecordDialog(QWidget* parent);

    /// For an address, the command that opens it in a browser.
    [[nodiscard]] QString command() const;
    [[nodiscard]] QString folder() const;
    /// Stays open, and says why, if there is no command, no such folder, or no browser.
    void accept() override;

private:
    [[nodiscard]] bool isAddress() const;

    QLineEdit* m_command;
    QLineEdit* m_folder;
    QLabel* m_problem;
};

} // namespace hitscope
