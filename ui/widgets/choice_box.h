#pragma once

#include <QComboBox>
#include <functional>

namespace hitscope {

/// A combo box that asks for its choices only when they are wanted, since a scene can have thousands of nodes.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    /// The empty choice is shown as `emptyText`.
    ChoiceBox(std::function<QStringList()> choices, QString emptyText, QWidget* parent = nullptr);

    void showValue(const QString& value);
    void showPopup() override;

signals:
    void chosen(const QString& value);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill(const QStringList& choices);

    std::function<QStringList()> m_choices;
    QString m_emptyText;
    QString m_value;
};

} // namespace hitscope
