#pragma once

#include <QWidget>

class QDoubleSpinBox;

namespace hitscope {

/// A slider on which equal distances are equal ratios, beside a field for the exact value.
class LogSlider : public QWidget {
    Q_OBJECT

public:
    /// `least` must be positive.
    LogSlider(const QString& accessibleName, double least, double most, int decimals, const QString& suffix = {});

    [[nodiscard]] double value() const;
    /// Sends `changed`, if it does.
    void setValue(double value);

signals:
    void changed(double value);

private:
    QDoubleSpinBox* m_field;
};

} // namespace hitscope
