#pragma once

#include "core/geometry/circle.h"
#include "core/geometry/matrix.h"
#include "core/geometry/polyline.h"
#include "core/raster/image.h"

#include <limits>
#include <memory>

// What a method did, recorded by the method as it decides. Everything is in stage space.
namespace hitscope {

/// What a traced thing stands for. A painter gives each role one look.
enum class Role { A, B, Overlap, Window, Found };

/// The steps at which a traced thing is shown: from..until-1.
struct StepRange {
    /// The step at which a trace shows only its outcome.
    static constexpr std::int64_t outcome = std::numeric_limits<std::int64_t>::max() - 1;

    std::int64_t from = 0;
    std::int64_t until = std::numeric_limits<std::int64_t>::max();

    [[nodiscard]] bool contains(std::int64_t step) const { return step >= from && step < until; }
};

struct TraceBox {
    Rect rect{};
    Role role = Role::Window;
    StepRange steps{};
    /// For a box that is upright in another space.
    Matrix toStage{};
};

struct TraceCircle {
    Circle circle{};
    Role role = Role::A;
    StepRange steps{};
};

/// A point that decided the answer.
struct TracePoint {
    Point at{};
    std::string meaning{};
    StepRange steps{};
};

struct TraceRegion {
    Polygons polygons{};
    Role role = Role::Found;
    StepRange steps{};
    std::string label{};
};

/// A distance, drawn as a line with its length.
struct TraceMeasure {
    Point from{};
    Point to{};
    StepRange steps{};
    /// It runs from a position as the game gave it to that position as rounded, and is not a gap.
    bool isRounding = false;
    /// It is the shortest move that frees B, drawn as an arrow, and is not a gap.
    bool isDepth = false;
};

struct TraceImage {
    std::shared_ptr<const Image> image{};
    Matrix toStage{};
    /// Window for a scratch image, Found for the pixels that decide, A or B for an object's own pixels.
    Role role = Role::Window;
    StepRange steps{};
};

/// One colour of a scratch image, and its meaning.
struct TraceSwatch {
    Color color = 0;
    std::string meaning{};
};

/// Bit 0: the sample hits A. Bit 1: it hits B.
enum class Sample : std::uint8_t { Neither = 0, A = 1, B = 2, Both = 3 };

/// Sample points, in the order of the search: row by row. Each takes one step.
struct SampleGrid {
    std::vector<double> xs{};
    std::vector<double> ys{};
    double spacing = 0;
    /// Every sample, including those that the search did not reach.
    Plane<Sample> samples{};
    /// The number of the first sample that hits both.
    std::optional<std::int64_t> stop{};
    std::int64_t firstStep = 0;

    /// How many samples the search took.
    [[nodiscard]] std::int64_t taken() const { return stop ? *stop + 1 : samples.area().area(); }
    [[nodiscard]] Point pointOf(std::int64_t number) const;
};

struct Trace {
    std::vector<TraceBox> boxes;
    std::vector<TraceCircle> circles;
    std::vector<TracePoint> points;
    std::vector<TraceRegion> regions;
    std::vector<TraceMeasure> measures;
    std::vector<TraceImage> images;
    std::vector<TraceSwatch> swatches;
    std::optional<SampleGrid> grid;
    /// Set it if only the last step's caption will be read. A test may then leave out what is slow to trace.
    bool isForLastCaption = false;

    /// Starts the next step. Returns the range from it to the end, for what the step adds.
    StepRange beginStep(std::string caption);
    /// Adds those of the boxes that exist.
    void addBoxes(const std::optional<Rect>& a, const std::optional<Rect>& b, const std::optional<Rect>& overlap,
                  StepRange steps);
    /// Adds the grid, with a step for each sample taken. A trace has at most one.
    void addGrid(SampleGrid samples);

    [[nodiscard]] std::int64_t stepCount() const;
    /// One line that says what happens at a step in 0..stepCount()-1.
    [[nodiscard]] std::string caption(std::int64_t step) const;

private:
    std::vector<std::string> m_captions;
};

} // namespace hitscope
