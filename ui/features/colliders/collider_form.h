#pragma once

#include "ui/features/colliders/collider_editor.h"
#include "ui/features/colliders/collider_numbers.h"
#include "ui/widgets/value_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace hitscope {

/// The chosen collider's fields: what it belongs to, its names, its numbers and its layers.
class ColliderForm : public QWidget {
    Q_OBJECT

public:
    ColliderForm(ColliderEditor& editor, Document& document);

    void refresh();

private:
    struct NumberField {
        QLabel* label;
        ValueField* field;
    };

    ValueField* addField(const char* name, const QString& label, int place, double step = 0);
    void addNumberFields(int firstPlace);
    void addLayerField(ValueField* field, std::uint32_t ColliderTraits::*bits);
    void changeTraits(const QString& label, const std::function<void(ColliderTraits&)>& change);
    [[nodiscard]] std::vector<ColliderNumber> numbers() const;

    ColliderEditor& m_editor;
    Document& m_document;
    /// Two labelled fields to a row. A field's place counts them.
    QGridLayout* m_grid;
    QComboBox* m_scope;
    ValueField* m_name;
    ValueField* m_tag;
    std::vector<NumberField> m_numbers;
    ValueField* m_layer;
    ValueField* m_mask;
    QCheckBox* m_oneWay;
    QLabel* m_layerNames;
    QCheckBox* m_enabled;
    std::optional<ColliderRef> m_shown;
};

} // namespace hitscope
