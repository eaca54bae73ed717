#pragma once

#include "core/analysis/recorded/body_tally.h"

namespace hitscope {

/// Watches how a physics engine's bodies lie on their art, and lays each wrong answer at the door of one of them.
/// Any function can throw a DamagedRecording.
class BodyJudge {
public:
    explicit BodyJudge(double allowance) : m_allowance(allowance) {}

    /// Takes in every body of a frame, tested or not.
    void watch(const GameFrame& frame, CallGeometry& geometry);
    /// For a call of bodies whose shapes give its answer, and whose art gives the other one.
    void addWrong(const GameFrame& frame, std::size_t index, CallGeometry& geometry);

    [[nodiscard]] double allowance() const { return m_allowance; }
    [[nodiscard]] const std::map<BodyTally::Place, BodyTally>& tallies() const { return m_tallies; }

private:
    /// Null for a side that is not a body with art, and past the limit on a place's states.
    BodyState* stateOf(const GameFrame& frame, const CallSide& side, std::int64_t seen, CallGeometry& geometry);

    double m_allowance;
    std::map<BodyTally::Place, BodyTally> m_tallies;
};

/// From a picture's pixels to the space of the body whose art it is.
Matrix poseOnBody(const CallSide& body, const PosedImage& picture);
/// The pictures that a body must fit: its own if it has one, as a tile does, and otherwise its parts.
std::vector<PosedImage> fittedPicturesOf(const CallSide& body);

} // namespace hitscope
