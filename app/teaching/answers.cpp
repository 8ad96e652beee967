#include "teaching/answers.hpp"

#include "formats/text.hpp"
#include "platform/files.hpp"
#include "script/json_writer.hpp"
#include "script/operation_json.hpp"

namespace sightline {
namespace {

constexpr std::string_view answersFormat = "sightline-answers";

void readResponse(JsonObject object, AnswerSheet& answers) {
    const JsonValue page = object.require("page");
    if (readCount(page) == 0) {
        page.failExpecting("a page's number, which counts from 1");
    }
    const QuizQuestion::Place place{readCount(page) - 1, readCount(object.require("step")),
                                    object.require("question").text()};
    Response response;
    std::ranges::transform(object.require("tries").items(), std::back_inserter(response.tries), &JsonValue::text);
    object.read("told", response.wasTold);
    if (!answers.responses.emplace(place, std::move(response)).second) {
        object.value().fail("this question has been answered already, further up");
    }
}

AnswerSheet answersIn(const Json& json) {
    JsonObject root({json, ""});
    if (const JsonValue format = root.require("format"); format.text() != answersFormat) {
        format.failExpecting(quote(answersFormat));
    }
    if (const JsonValue version = root.require("version"); version.number() != 1) {
        version.failExpecting("1, the only version that this Sightline reads");
    }
    AnswerSheet answers{root.require("lesson").text(), root.require("fingerprint").text()};
    root.read("student", answers.student);
    for (const JsonValue& item : root.require("answers").items()) {
        readResponse(JsonObject(item), answers);
    }
    return answers;
}

} // namespace

const Response& AnswerSheet::responseTo(const QuizQuestion& question) const {
    static const Response none;
    const auto found = responses.find(question.place);
    return found != responses.end() ? found->second : none;
}

Verdict AnswerSheet::verdictOn(const QuizQuestion& question) const {
    const Response& response = responseTo(question);
    if (response.tries.empty()) {
        return response.wasTold ? Verdict::Wrong : Verdict::Unanswered;
    }
    return question.accepts(response.tries.front()) ? Verdict::Right : Verdict::Wrong;
}

bool AnswerSheet::isSettled(const QuizQuestion& question) const {
    const Response& response = responseTo(question);
    return response.wasTold || (!response.tries.empty() && question.accepts(response.tries.back()));
}

Score AnswerSheet::scoreOn(std::span<const QuizQuestion> questions) const {
    Score score{.questions = questions.size()};
    for (const QuizQuestion& question : questions) {
        const Verdict verdict = verdictOn(question);
        score.right += static_cast<std::size_t>(verdict == Verdict::Right);
        score.answered += static_cast<std::size_t>(verdict != Verdict::Unanswered);
    }
    return score;
}

Result<AnswerSheet> loadAnswers(const std::filesystem::path& path) {
    return readTextFile(path).and_then([&](const std::string& text) -> Result<AnswerSheet> {
        auto answers =
            parseJson(text).and_then([](const Json& json) { return catchJsonFault([&] { return answersIn(json); }); });
        if (!answers) {
            return failure(path.string(), answers.error());
        }
        return answers;
    });
}

Result<> saveAnswers(const AnswerSheet& answers, const std::filesystem::path& path) {
    Json list = Json::array();
    for (const auto& [place, response] : answers.responses) {
        list.push_back(
            {{"page", place.page + 1}, {"step", place.step}, {"question", place.name}, {"tries", response.tries}});
        addFlag(list.back(), "told", response.wasTold, false);
    }
    return writeFileAtomically(path, laidOut({{"format", answersFormat},
                                              {"version", 1},
                                              {"lesson", answers.lesson},
                                              {"fingerprint", answers.fingerprint},
                                              {"student", answers.student},
                                              {"answers", list}}));
}

std::filesystem::path keptAnswersPath(const std::string& fingerprint) {
    return stateFolder() / "answers" / (fingerprint + std::string(answersFileEnding));
}

} // namespace sightline
