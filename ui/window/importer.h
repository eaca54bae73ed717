#pragma once

#include "core/io/open_file.h"
#include "ui/canvas/canvas_view.h"

namespace hitscope {

class FileController;

/// The files that could be read. The user is told about the others.
std::vector<OpenedFile> openOrReport(const QStringList& paths, QWidget* parent);
void reportWarnings(const std::vector<OpenedFile>& files, QWidget* parent);

/// The scenes of the files, with each image and drawing turning about its middle. An atlas's frames keep their pivots.
std::vector<Scene> scenesToAdd(const std::vector<OpenedFile>& files);

/// Brings things into the open scene, from a dialog, a drop or the clipboard, and copies them out.
class Importer : public QObject {
    Q_OBJECT

public:
    Importer(Document& document, FileController& files, CanvasView& view);

    void addWithDialog();
    /// A single scene file is opened instead, and so is a map that is dropped on a blank window.
    void drop(const QMimeData* data, Point stage);
    void copy();
    void paste();

signals:
    /// Only its first frame was added, and is selected.
    void atlasAdded();
    /// The file is a game's log, which adds nothing to the scene.
    void logGiven(const QString& path);

private:
    void addFiles(const QStringList& paths, Point centre);
    void addImage(const QImage& image, Point centre);
    void add(const std::vector<Scene>& scenes, Point centre);

    Document& m_document;
    FileController& m_files;
    CanvasView& m_view;
};

} // namespace hitscope
