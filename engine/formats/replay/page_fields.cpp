#include "formats/replay/page_fields.hpp"

#include "formats/algorithm_fields.hpp"
#include "script/operation_json.hpp"
#include "script/words.hpp"

namespace sightline {
namespace {

std::vector<std::string> textsIn(JsonObject& object, const std::string& key) {
    std::vector<std::string> texts;
    std::ranges::transform(object.itemsOf(key), std::back_inserter(texts), &JsonValue::text);
    return texts;
}

std::optional<QuizScript> quizIn(const JsonValue& value) {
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
    object.refuseUnknownMembers();
    return quiz;
}

AskScript askIn(JsonObject object) {
    AskScript ask{object.require("question").text(), object.require("answer").text()};
    if (const auto later = object.find("after")) {
        ask.stepsLater = readCount(*later);
    }
    object.read("hint", ask.hint);
    object.refuseUnknownMembers();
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
    // Version 1.0 ignored all but "quiz" and "compare", so a lesson may use the others for something else.
    const auto has = [&](const std::string& key, Json::value_t type, const char* wanted) {
        const auto value = line.find(key);
        if (value && value->json().type() != type) {
            warnings.push_back("the key " + quote(key) + " is not " + wanted + ", and has no effect");
        }
        return value && value->json().type() == type;
    };
    for (const auto& [key, text] :
         {std::pair{"heading", &page.heading}, {"formula", &page.formula}, {"try", &page.task}}) {
        *text = has(key, Json::value_t::string, "text") ? line.require(key).text() : "";
    }
    for (const auto& [key, parts] : {std::pair{"hide", &page.hidden}, {"show", &page.shown}}) {
        *parts = has(key, Json::value_t::array, "a list") ? partsIn(line, key) : Parts{};
    }
    if (has("highlight", Json::value_t::array, "a list")) {
        page.highlights = textsIn(line, "highlight");
    }
    if (has("ask", Json::value_t::array, "a list")) {
        std::ranges::transform(line.itemsOf("ask"), std::back_inserter(page.asks),
                               [](const JsonValue& ask) { return askIn(JsonObject(ask)); });
    }
    if (has("versus", Json::value_t::object, "an object")) {
        JsonObject object(line.require("versus"));
        page.versus = algorithmChoiceIn(object).value_or(AlgorithmChoice{});
        object.refuseUnknownMembers();
    }
    if (const auto quiz = line.find("quiz")) {
        page.quiz = quizIn(*quiz);
    }
    line.read("compare", page.compares);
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
