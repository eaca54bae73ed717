#include "ui/features/colliders/collider_form.h"

#include "core/scene/physics_words.h"
#include "core/support/text.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/plain_text.h"

namespace hitscope {

ColliderForm::ColliderForm(ColliderEditor& editor, Document& document)
    : m_editor(editor), m_document(document), m_grid(new QGridLayout(this)),
      m_scope(named("colliderScope", new QComboBox)), m_name(addField("colliderName", tr("Name"), 2)),
      m_tag(addField("colliderTag", tr("Tag"), 3)), m_oneWay(named("colliderOneWay", new QCheckBox(tr("One-way")))),
      m_layerNames(named("colliderLayerNames", plainLabel())),
      m_enabled(named("colliderEnabled", new QCheckBox(tr("Enabled"))))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(3);
    m_scope->setAccessibleName(tr("Belongs to"));
    m_scope->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_grid->addWidget(new QLabel(tr("Belongs to")), 0, 0);
    m_grid->addWidget(m_scope, 0, 1, 1, 3);
    m_tag->setPlaceholderText(tr("hit, hurt…"));
    addNumberFields(4);
    m_layer = addField("colliderLayer", tr("Layer"), 10);
    m_mask = addField("colliderMask", tr("Mask"), 11);
    m_layer->setToolTip(tr("The layers that it is on, as in 1, 3-5, or all."));
    m_mask->setToolTip(tr("The layers that it collides with, as in 1, 3-5, or all."));
    m_oneWay->setToolTip(tr("Solid only from its top, as a platform that can be jumped through."));
    m_grid->addWidget(m_layerNames, 6, 0, 1, 4);
    m_grid->addWidget(m_enabled, 7, 0, 1, 2);
    m_grid->addWidget(m_oneWay, 7, 2, 1, 2);

    connect(m_scope, &QComboBox::activated, this,
            [this](int index) { m_editor.moveTo(m_editor.scopes().at(static_cast<std::size_t>(index))); });
    connect(m_name, &ValueField::committed, this, [this](const QString& text) {
        m_editor.change(tr("Rename Collider"), [&](Node collider) {
            collider.name = text.trimmed().toStdString();
            return collider;
        });
    });
    connect(m_tag, &ValueField::committed, this, [this](const QString& text) {
        changeTraits(tr("Tag Collider"), [&](ColliderTraits& traits) { traits.tag = text.trimmed().toStdString(); });
    });
    addLayerField(m_layer, &ColliderTraits::layer);
    addLayerField(m_mask, &ColliderTraits::collidesWith);
    connect(m_oneWay, &QCheckBox::clicked, this, [this](bool on) {
        changeTraits(tr("Change One-Way"), [on](ColliderTraits& traits) { traits.oneWay = on; });
    });
    connect(m_enabled, &QCheckBox::clicked, this, [this](bool on) {
        m_editor.change(on ? tr("Enable Collider") : tr("Disable Collider"), [on](Node collider) {
            collider.visible = on;
            return collider;
        });
    });
}

void ColliderForm::refresh()
{
    const auto& chosen = m_editor.chosen();
    if (std::exchange(m_shown, chosen) != chosen) {
        // What was half typed for one collider must not end up in another.
        for (QLineEdit* field : findChildren<QLineEdit*>()) {
            field->setModified(false);
        }
    }
    setVisible(chosen.has_value());
    if (!chosen) {
        return;
    }
    m_scope->clear();
    for (const ColliderScope& scope : m_editor.scopes()) {
        m_scope->addItem(m_editor.describe(scope));
        if (scope == chosen->scope) {
            m_scope->setCurrentIndex(m_scope->count() - 1);
        }
    }
    m_scope->setEnabled(m_scope->count() > 1);
    const Node& collider = m_editor.colliderAt(*chosen);
    m_name->showValue(toQt(collider.name));
    m_tag->showValue(toQt(collider.traits->tag));
    m_layer->showValue(formatLayers(collider.traits->layer));
    m_mask->showValue(formatLayers(collider.traits->collidesWith));
    const Scene& scene = m_document.scene();
    m_layerNames->setVisible(!scene.layerNames().empty());
    m_layerNames->setText(tr("On %1. Collides with %2.")
                              .arg(toQt(describeLayers(scene, collider.traits->layer)),
                                   toQt(describeLayers(scene, collider.traits->collidesWith))));
    m_oneWay->setChecked(collider.traits->oneWay);
    m_enabled->setChecked(collider.visible);
    const std::vector<ColliderNumber> all = numbers();
    for (std::size_t i = 0; i < m_numbers.size(); ++i) {
        const auto& [label, field] = m_numbers[i];
        label->setVisible(i < all.size());
        field->setVisible(i < all.size());
        field->setObjectName(i < all.size() ? all[i].key : "");
        if (i < all.size()) {
            label->setText(all[i].label);
            field->setAccessibleName(all[i].label);
            field->showValue(toQt(formatNumber(all[i].value, 4)));
        }
    }
}

ValueField* ColliderForm::addField(const char* name, const QString& label, int place, double step)
{
    auto* field = named(name, new ValueField(step));
    field->setAccessibleName(label);
    m_grid->addWidget(new QLabel(label), place / 2, place % 2 * 2);
    m_grid->addWidget(field, place / 2, place % 2 * 2 + 1);
    return field;
}

void ColliderForm::addNumberFields(int firstPlace)
{
    constexpr int mostNumbers = 5;
    for (int place = firstPlace; place < firstPlace + mostNumbers; ++place) {
        ValueField* field = addField("", {}, place, 1);
        connect(field, &ValueField::committed, this,
                [this, index = m_numbers.size()](const QString& text, bool stepped) {
                    const std::vector<ColliderNumber> all = numbers();
                    const auto value = ValueField::toNumber(text);
                    if (!value) {
                        emit m_document.refused(tr("\"%1\" is not a number").arg(text));
                    } else if (index < all.size()) {
                        m_editor.change(
                            tr("Change Collider's %1").arg(all[index].label),
                            [&](const Node&) { return all[index].with(*value); },
                            stepped ? Document::Repeat::Merge : Document::Repeat::NewStep);
                    }
                });
        m_numbers.push_back({qobject_cast<QLabel*>(m_grid->itemAtPosition(place / 2, place % 2 * 2)->widget()), field});
    }
}

void ColliderForm::addLayerField(ValueField* field, std::uint32_t ColliderTraits::*bits)
{
    connect(field, &ValueField::committed, this, [this, bits](const QString& text) {
        if (const auto parsed = parseLayers(text)) {
            changeTraits(tr("Change Layers"), [&](ColliderTraits& traits) { traits.*bits = *parsed; });
        } else {
            emit m_document.refused(toQt(parsed.error().cause));
        }
    });
}

void ColliderForm::changeTraits(const QString& label, const std::function<void(ColliderTraits&)>& change)
{
    m_editor.change(label, [&](Node collider) {
        ColliderTraits traits = *collider.traits;
        change(traits);
        collider.traits = traits;
        return collider;
    });
}

std::vector<ColliderNumber> ColliderForm::numbers() const
{
    if (!m_editor.chosen()) {
        return {};
    }
    const Node& collider = m_editor.colliderAt(*m_editor.chosen());
    std::vector<ColliderNumber> all = numbersOf(collider);
    if (const auto& corner = m_editor.corner()) {
        const auto changing = [&](double Point::*axis) {
            return [=](double value) {
                Point to = corner->at;
                to.*axis = value;
                return withHandleAt(collider, *corner, to);
            };
        };
        all.push_back({"cornerX", tr("Corner X"), corner->at.x, changing(&Point::x)});
        all.push_back({"cornerY", tr("Corner Y"), corner->at.y, changing(&Point::y)});
    }
    return all;
}

} // namespace hitscope
