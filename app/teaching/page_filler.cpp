#include "teaching/page_filler.hpp"

#include "formats/text.hpp"
#include "session/rival.hpp"
#include "teaching/figures.hpp"

namespace sightline {
namespace {

void goToStep(const FigureSource& source, std::size_t step) {
    for (Debugger* debugger : {source.debugger, source.other}) {
        if (debugger != nullptr) {
            debugger->seek({debugger->cursor().replan, std::min(step, debugger->replan()->stepCount())});
        }
    }
}

Result<> fillInTexts(PageScript& script, const FigureSource& source) {
    std::vector<std::string*> texts{&script.heading, &script.words, &script.formula, &script.task};
    for (AskScript& ask : script.asks) {
        texts.insert(texts.end(), {&ask.words, &ask.hint});
    }
    for (std::string* text : texts) {
        auto filled = fillInFigures(*text, source);
        if (!filled) {
            return failure(filled.error().message);
        }
        *text = std::move(*filled);
    }
    return {};
}

Result<> findHighlights(LessonPage& page, const Debugger& debugger) {
    const std::optional<Lattice>& lattice = debugger.version().map.source->lattice;
    const auto isOnTheMap = [&](NodeNumber name) {
        const std::optional<Cell> cell = cellNamed(name);
        return cell ? lattice && lattice->contains(*cell) : name == startNumber || debugger.names().idOf(name).valid();
    };
    for (const std::string& label : page.script.highlights) {
        const std::optional<NodeNumber> name = nodeMeantBy(label, debugger);
        if (!name || !isOnTheMap(*name)) {
            return failure("the page highlights " + quote(label) + ", which is no node or cell of its map");
        }
        page.highlights.push_back(*name);
    }
    return {};
}

Result<> addAsks(LessonPage& page, std::size_t number, const FigureSource& source) {
    for (std::size_t i = 0; i < page.script.asks.size(); ++i) {
        const AskScript& ask = page.script.asks[i];
        goToStep(source, page.step + std::min(ask.stepsLater, Search::toTheEnd - page.step));
        const Result<double> value = figureFor(ask.figure, source);
        goToStep(source, page.step);
        if (!value) {
            return failure(value.error().message);
        }
        page.questions.push_back({{number, 0, std::to_string(i + 1)}, ask.words, {}, *value, ask.hint});
    }
    return {};
}

} // namespace

Result<> fillInPage(LessonPage& page, std::size_t number, Debugger& debugger) {
    Result<std::unique_ptr<Session>> rival;
    if (page.script.versus) {
        rival = Rival(*page.script.versus).open(debugger);
    }
    if (!rival) {
        return failure("versus", rival.error());
    }
    const FigureSource source{&debugger, *rival ? &(*rival)->debugger() : nullptr};
    goToStep(source, page.step);
    page.cursor = debugger.cursor();
    page.status = debugger.replan()->status;
    page.warnings = debugger.replan()->warnings;
    return questionsOn(*debugger.replan(), page.cursor.step, page.script.quiz.value_or(QuizScript{0}), number)
        .map([&](std::vector<QuizQuestion> questions) { page.questions = std::move(questions); })
        .and_then([&] { return fillInTexts(page.script, source); })
        .and_then([&] { return findHighlights(page, debugger); })
        .and_then([&] { return addAsks(page, number, source); });
}

} // namespace sightline
