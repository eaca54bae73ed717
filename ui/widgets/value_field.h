#pragma once

#include <QLineEdit>
#include <optional>

namespace hitscope {

/// A line of text that stands for a value in the document. Enter or leaving the field commits what was typed, and
/// Escape drops it. Up and Down step a number.
class ValueField : public QLineEdit {
    Q_OBJECT

public:
    /// With `step` 0, the field is not for numbers.
    explicit ValueField(double step = 0, QWidget* parent = nullptr);

    /// Shows the value, unless the user is in the middle of typing another.
    void showValue(const QString& text);
    /// Reads a finite number, with a point or a comma as its decimal mark.
    static std::optional<double> toNumber(QString text);

    [[nodiscard]] QSize sizeHint() const override;

signals:
    /// If the receiver does not show a new value, the field goes back to the old one.
    void committed(const QString& text, bool stepped);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit(const QString& typed, bool stepped);
    void revert();

    double m_step;
    QString m_value;
};

} // namespace hitscope
