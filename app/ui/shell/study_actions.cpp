#include "analysis/comparison.hpp"
#include "debugger/recording.hpp"
#include "ui/shell/actions.hpp"

namespace sightline::ui {

void startComparison(Editor& editor) {
    const Timeline& timeline = editor.session().debugger().timeline();
    const Replan& first = *timeline.at(firstOnLastWorld(timeline));
    LoadedMap map = *first.version->map.source;
    map.file = mapAt(first.revision);
    Study& study = editor.windows.study.emplace();
    study.title = "The four replanners on this timeline";
    if (editor.session().debugger().replan()->choice.algorithm != AlgorithmChoice{}.algorithm) {
        study.title += ", by the incremental search on the visibility graph";
    }
    study.task.emplace("Playing the timeline with each replanner",
                       [map, operations = operationsOf(timeline)](TaskMonitor* monitor) {
                           return compareReplanners(map, operations, monitor);
                       });
}

void startExperiment(Editor& editor, const Experiment& experiment) {
    Study& study = editor.windows.study.emplace();
    study.title = experiment.title;
    study.task.emplace("Running the experiment", experiment.run);
}

} // namespace sightline::ui
