#include "formats/replay/page_fields.hpp"

#include "formats/algorithm_fields.hpp"
#include "script/operation_json.hpp"

namespace sightline {
namespace {

std::vector<std::string> textsIn(JsonObject& object, const std::string& key) {
    std::vector<std::string> texts;
    std::ranges::transform(object.itemsOf(key), std::back_inserter(texts), &JsonValue::text);
    return texts;
}

std::optional<QuizScript> quizIn(const JsonValue& value, std::vector<std::string>& warnings) {
    if (!value.json().is_object()) {
        return value.boolean() ? std::optional(QuizScript{}) : std::nullopt;
    }
    JsonObject object(value);
    QuizScript quiz{.values = textsIn(object, "values")};
    if (const auto steps = object.find("steps")) {
        quiz.steps = readCount(*steps);
        if (quiz.steps < 1 || quiz.steps > QuizScript::mostSteps) {
            steps->failExpecting("a number from 1 to " + std::to_string(QuizScript::mostSteps));
        }
    }
    object.unknownMembers(warnings);
    return quiz;
}

AskScript askIn(JsonObject object, std::vector<std::string>& warnings) {
    AskScript ask{object.require("question").text(), object.require("answer").text()};
    if (const auto later = object.find("after")) {
        ask.stepsLater = readCount(*later);
    }
    object.read("hint", ask.hint);
    object.unknownMembers(warnings);
    return ask;
}

void addText(Json& object, const std::string& key, const std::string& text) {
    if (!text.empty()) {
        object[key] = text;
    }
}

} // namespace

Parts partsIn(JsonObject& object, const std::string& key) {
    Parts parts;
    for (const JsonValue& name : object.itemsOf(key)) {
        parts.insert(static_cast<Part>(name.among(partNames)));
    }
    return parts;
}

void addParts(Json& object, const std::string& key, const Parts& parts) {
    for (const Part part : parts) {
        object[key].push_back(partNames[static_cast<std::size_t>(part)]);
    }
}

std::optional<PageScript> pageIn(JsonObject& line, std::vector<std::string>& warnings) {
    const auto words = line.find("say");
    if (!words) {
        return std::nullopt;
    }
    PageScript page{words->text()};
    line.read("heading", page.heading);
    line.read("formula", page.formula);
    line.read("try", page.task);
    page.highlights = textsIn(line, "highlight");
    page.hidden = partsIn(line, "hide");
    page.shown = partsIn(line, "show");
    if (const auto quiz = line.find("quiz")) {
        page.quiz = quizIn(*quiz, warnings);
    }
    for (const JsonValue& ask : line.itemsOf("ask")) {
        page.asks.push_back(askIn(JsonObject(ask), warnings));
    }
    line.read("compare", page.compares);
    if (const auto versus = line.find("versus")) {
        JsonObject object(*versus);
        page.versus = algorithmChoiceIn(object).value_or(AlgorithmChoice{});
        object.unknownMembers(warnings);
    }
    return page;
}

void addPage(Json& line, const PageScript& page) {
    addText(line, "heading", page.heading);
    line["say"] = page.words;
    addText(line, "formula", page.formula);
    addText(line, "try", page.task);
    if (!page.highlights.empty()) {
        line["highlight"] = page.highlights;
    }
    addParts(line, "hide", page.hidden);
    addParts(line, "show", page.shown);
    if (page.quiz) {
        line["quiz"] = {{"steps", page.quiz->steps}, {"values", page.quiz->values}};
    }
    for (const AskScript& ask : page.asks) {
        Json object{{"question", ask.words}, {"answer", ask.figure}};
        if (ask.stepsLater > 0) {
            object["after"] = ask.stepsLater;
        }
        addText(object, "hint", ask.hint);
        line["ask"].push_back(object);
    }
    addFlag(line, "compare", page.compares, false);
    if (page.versus) {
        addAlgorithmChoice(line["versus"] = Json::object(), *page.versus);
    }
}

} // namespace sightline
