#include "ui/window/features.h"

namespace hitscope {

// Declares a feature's install function and calls it, so that adding a feature is one line here.
#define HITSCOPE_INSTALL(Name)                                                                                         \
    void install##Name(Workbench&);                                                                                    \
    install##Name(bench)

/// Menu entries, bars, docks and tools appear in this order.
void installFeatures(Workbench& bench)
{
    HITSCOPE_INSTALL(Appearance);
    HITSCOPE_INSTALL(Presentation);
    HITSCOPE_INSTALL(Editing);
    HITSCOPE_INSTALL(Autosave);
    HITSCOPE_INSTALL(Importing);
    HITSCOPE_INSTALL(Exporting);
    HITSCOPE_INSTALL(Godot);
    HITSCOPE_INSTALL(OverlaySwitches);
    HITSCOPE_INSTALL(Lessons);
    HITSCOPE_INSTALL(StartPage);
    HITSCOPE_INSTALL(Welcome);
    HITSCOPE_INSTALL(CommandList);
    HITSCOPE_INSTALL(Manual);

    HITSCOPE_INSTALL(Verdict);
    HITSCOPE_INSTALL(Reloading);
    HITSCOPE_INSTALL(FileWarnings);
    HITSCOPE_INSTALL(Legend);
    HITSCOPE_INSTALL(Stepping);

    HITSCOPE_INSTALL(Outline);
    HITSCOPE_INSTALL(Properties);
    HITSCOPE_INSTALL(Animation);
    HITSCOPE_INSTALL(Methods);
    HITSCOPE_INSTALL(Why);
    HITSCOPE_INSTALL(Comparison);
    HITSCOPE_INSTALL(BlendImage);
    HITSCOPE_INSTALL(WrongPairs);
    HITSCOPE_INSTALL(Audit);
    HITSCOPE_INSTALL(Checks);

    HITSCOPE_INSTALL(Drawing);
    HITSCOPE_INSTALL(Corners);
    HITSCOPE_INSTALL(Point);
    HITSCOPE_INSTALL(PixelHistory);
    HITSCOPE_INSTALL(Alpha);
    HITSCOPE_INSTALL(Otherwise);
    HITSCOPE_INSTALL(Frames);
    HITSCOPE_INSTALL(ErrorMap);
    HITSCOPE_INSTALL(Motion);
    HITSCOPE_INSTALL(Colliders);
    HITSCOPE_INSTALL(Recorder);
    HITSCOPE_INSTALL(Timeline);
    HITSCOPE_INSTALL(Proximity);
    HITSCOPE_INSTALL(Arena);
}

} // namespace hitscope
