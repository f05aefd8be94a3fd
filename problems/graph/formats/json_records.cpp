// Only this file uses Boost.JSON. Its event parser gives each number's spelling, so weights stay exact.

#include <forage/graph/formats/json_records.hpp>
#include <forage/graph/model/limits.hpp>

#include <boost/json/basic_parser_impl.hpp>
#include <fmt/core.h>

#include <utility>
#include <vector>

namespace forage::graph::detail {
namespace {

constexpr std::size_t max_json_bytes = std::size_t{1} << 30U;
constexpr std::size_t max_json_fields = 10'000;

class RecordHandler {
public:
    using Error = boost::json::error_code;
    using Text = boost::json::string_view;
    using Kind = JsonField::Kind;

    static constexpr std::size_t max_object_size = max_json_bytes;
    static constexpr std::size_t max_array_size = max_json_bytes;
    static constexpr std::size_t max_key_size = max_json_bytes;
    static constexpr std::size_t max_string_size = max_json_bytes;

    RecordHandler(const text::LineReader* lines, const JsonVisitor* visitor) : lines_{lines}, visitor_{visitor} {}

    bool on_document_begin(Error&) { return true; }
    bool on_document_end(Error&) { return true; }
    bool on_comment_part(Text, Error&) { return true; }
    bool on_comment(Text, Error&) { return true; }
    bool on_object_begin(Error&) { return open('{'); }
    bool on_array_begin(Error&) { return open('['); }
    bool on_object_end(std::size_t, Error&) { return close(); }
    bool on_array_end(std::size_t, Error&) { return close(); }
    bool on_key_part(Text part, std::size_t, Error&) { return collect(part); }
    bool on_string_part(Text part, std::size_t, Error&) { return collect(part); }
    bool on_number_part(Text part, Error&) { return collect(part); }
    bool on_string(Text end, std::size_t, Error&) { return add(end, Kind::string); }
    bool on_int64(std::int64_t, Text end, Error&) { return add(end, Kind::number); }
    bool on_uint64(std::uint64_t, Text end, Error&) { return add(end, Kind::number); }
    bool on_double(double, Text end, Error&) { return add(end, Kind::number); }
    bool on_bool(bool value, Error&) { return add(value ? "true" : "false", Kind::other); }
    bool on_null(Error&) { return path_ == "{" || path_ == in_record || add("null", Kind::other); }
    bool on_key(Text end, std::size_t, Error&) {
        collect(end);
        key_ = std::exchange(token_, {});
        return true;
    }

private:
    static constexpr std::string_view in_list = "{[";
    static constexpr std::string_view in_record = "{[{";
    static constexpr std::string_view in_inner_record = "{[{{";

    bool collect(Text part) {
        token_.append(part.data(), part.size());
        return true;
    }

    /// Tells whether a value here is part of a field that is a list, or lists within lists.
    [[nodiscard]] bool is_in_tuple() const {
        return path_.size() > in_record.size() && path_.rfind('{') == in_record.size() - 1 &&
               path_.starts_with(in_record);
    }

    bool add(Text end, Kind kind) {
        collect(end);
        std::string value = std::exchange(token_, {});
        if (path_.empty()) {
            throw lines_->error("expected a JSON object with 'nodes' and 'links'");
        }
        if (path_ == "{") {
            visitor_->member({key_, std::move(value), kind}, lines_->line_number());
        } else if (path_ == in_list) {
            visitor_->element({}, false, lines_->line_number());
        } else if (path_ == in_record || path_ == in_inner_record) {
            if (fields_.size() == max_json_fields) {
                throw lines_->error(fmt::format("a node or a link may have {} attributes at most", max_json_fields));
            }
            outer_key_ = path_ == in_record ? key_ : outer_key_;
            fields_.push_back(
                {path_ == in_record ? key_ : outer_key_.substr(0, 100) + '.' + key_, std::move(value), kind});
        } else if (is_in_tuple()) {
            std::string& tuple = fields_.back().text;
            tuple += tuple.ends_with('(') ? "" : ", ";
            tuple += kind == Kind::string ? "'" + value + "'" : value;
        }
        return true;
    }

    bool open(char bracket) {
        if (path_.size() == max_nesting) {
            throw lines_->error(fmt::format("JSON may nest {} deep at most", max_nesting));
        }
        if (bracket == '{' && path_ == in_list) {
            fields_.clear();
            record_line_ = lines_->line_number();
        } else if (path_ == "{") {
            add({&bracket, 1}, Kind::other);
        } else if (bracket == '[' || !path_.empty()) {
            add(bracket == '[' ? "(" : "{...}", Kind::other);
        }
        path_ += bracket;
        return true;
    }

    bool close() {
        if (path_ == in_record) {
            visitor_->element(fields_, true, record_line_);
        } else if (is_in_tuple()) {
            fields_.back().text += ')';
        }
        path_.pop_back();
        return true;
    }

    const text::LineReader* lines_;
    const JsonVisitor* visitor_;
    std::string path_; // These brackets are open.
    std::string token_;
    std::string key_, outer_key_;
    std::vector<JsonField> fields_;
    std::size_t record_line_ = 0;
};

/// Python writes `NaN` and `Infinity`, which JSON lacks. The result is the first of them outside a string, or an empty
/// view at the end.
std::string_view find_non_finite(std::string_view line) {
    bool is_in_string = false;
    for (; !line.empty(); line.remove_prefix(1)) {
        if (is_in_string && line.size() > 1 && line[0] == '\\') {
            line.remove_prefix(1);
        } else if (line[0] == '"') {
            is_in_string = !is_in_string;
        } else if (!is_in_string && (line[0] == 'N' || line[0] == 'I' || line[0] == '-')) {
            for (const std::string_view word : {"NaN", "Infinity", "-Infinity"}) {
                if (line.starts_with(word)) {
                    return line.substr(0, word.size());
                }
            }
        }
    }
    return line;
}

} // namespace

void read_json_records(text::LineReader& lines, const JsonVisitor& visitor) {
    boost::json::parse_options options;
    options.max_depth = max_nesting + 1; // The handler has the clearer message.
    boost::json::basic_parser<RecordHandler> parser{options, &lines, &visitor};
    boost::json::error_code error;
    std::size_t size = 0;
    while (const auto line = lines.next()) {
        size += line->untrimmed.size() + 1;
        if (size > max_json_bytes) {
            throw lines.error(fmt::format("the input is larger than the limit of {} bytes", max_json_bytes));
        }
        const auto feed = [&](std::string_view piece, const char* place) {
            const std::size_t taken = parser.done() ? 0 : parser.write_some(true, piece.data(), piece.size(), error);
            if (error || !text::trim(piece.substr(taken)).empty()) {
                const auto offset = static_cast<std::size_t>(place - line->text.data()) + taken;
                throw text::error_at(lines.source(), line->text, std::min(offset, line->text.size()),
                                     "bad JSON: " + (error ? error.message() : "there is more after its end"),
                                     line->number);
            }
        };
        std::string_view rest = line->text;
        while (!rest.empty()) {
            const std::string_view word = find_non_finite(rest);
            const auto before = static_cast<std::size_t>(word.data() - rest.data());
            feed(rest.substr(0, before), rest.data());
            if (!word.empty()) {
                feed(fmt::format("\"{}\"", word), word.data());
            }
            rest.remove_prefix(before + word.size());
        }
        feed("\n", rest.data());
    }
    if (!parser.done()) {
        throw lines.error("bad JSON: the text ends before its object does");
    }
}

} // namespace forage::graph::detail
