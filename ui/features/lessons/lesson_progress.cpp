#include "ui/features/lessons/lesson_progress.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace hitscope {
namespace {

QString progressKeyOf(const QString& path)
{
    const QByteArray name = QFileInfo(path).absoluteFilePath().toUtf8();
    return "lessons/" + QString::fromLatin1(QCryptographicHash::hash(name, QCryptographicHash::Sha1).toHex());
}

QVariant storedLessonValues(const Json& values)
{
    return QString::fromStdString(values.dump(-1, ' ', false, Json::error_handler_t::replace));
}

Json restoredLessonValues(const QVariant& stored)
{
    const auto values = parseJson(stored.toString().toUtf8());
    return values && values->is_object() ? *values : Json::object();
}

} // namespace

LessonProgress LessonProgress::load(const Lesson& lesson)
{
    LessonProgress progress;
    progress.steps.resize(lesson.steps.size());
    const QVariantMap stored = QSettings().value(progressKeyOf(lesson.path)).toMap();
    const QVariantList steps = stored["steps"].toList();
    if (stored["digest"].toByteArray() != lesson.digest || steps.size() != std::ssize(lesson.steps)) {
        return progress;
    }
    progress.reached = std::min<std::size_t>(stored["reached"].toUInt(), lesson.steps.size() - 1);
    progress.current = std::min<std::size_t>(stored["current"].toUInt(), progress.reached);
    for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
        const QVariantMap step = steps[static_cast<qsizetype>(i)].toMap();
        const std::size_t predicted = step["prediction"].toUInt();
        const auto& asked = lesson.steps[i].prediction;
        const bool isOption = step.contains("prediction") && asked && std::cmp_less(predicted, asked->options.size());
        progress.steps[i] = {step["done"].toBool(),
                             step["shown"].toBool(),
                             isOption ? std::optional(predicted) : std::nullopt,
                             restoredLessonValues(step["seen"]),
                             restoredLessonValues(step["explained"]),
                             restoredLessonValues(step["adjusted"])};
    }
    return progress;
}

void LessonProgress::save(const Lesson& lesson) const
{
    QVariantList list;
    for (const StepProgress& step : steps) {
        QVariantMap entry{{"done", step.isDone},
                          {"shown", step.wasShown},
                          {"seen", storedLessonValues(step.seen)},
                          {"explained", storedLessonValues(step.explained)},
                          {"adjusted", storedLessonValues(step.adjusted)}};
        if (step.prediction) {
            entry["prediction"] = static_cast<uint>(*step.prediction);
        }
        list.append(entry);
    }
    QSettings().setValue(progressKeyOf(lesson.path), QVariantMap{{"digest", lesson.digest},
                                                                 {"current", static_cast<uint>(current)},
                                                                 {"reached", static_cast<uint>(reached)},
                                                                 {"finished", finishes(lesson)},
                                                                 {"steps", list}});
}

bool LessonProgress::finishes(const Lesson& lesson) const
{
    return std::ranges::equal(steps, lesson.steps, [](const StepProgress& progress, const LessonStep& step) {
        return step.takesFiles() || (progress.isDone && !(step.isChallenge && progress.wasShown));
    });
}

QString titleWithProgress(const QString& path, const QString& title)
{
    const QVariantMap stored = QSettings().value(progressKeyOf(path)).toMap();
    if (stored["finished"].toBool()) {
        return title + "  ✓";
    }
    return stored["reached"].toUInt() == 0 ? title
                                           : QObject::tr("%1  (step %2 of %3)")
                                                 .arg(title, QString::number(stored["current"].toUInt() + 1),
                                                      QString::number(stored["steps"].toList().size()));
}

} // namespace hitscope
