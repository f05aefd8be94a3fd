#include <forage/plugin/json_writer.hpp>

#include <forage/text/strings.hpp>

#include <fmt/core.h>

namespace forage::plugin {

namespace {

bool is_plain_json_text(std::string_view text) {
    unsigned char marks = 0; // With no early exit, the compiler takes many bytes at once.
    for (const char byte : text) {
        marks |= static_cast<unsigned char>(int{static_cast<signed char>(byte) < ' '} | int{byte == '"'} |
                                            int{byte == '\\'});
    }
    return marks == 0;
}

// Moves the first character of `text` to `output`.
void append_escaped(std::string& output, std::string_view& text) {
    const std::string_view whole = text;
    const auto code = text::take_code_point(text);
    if (!code) {
        output += "\\ufffd";
    } else if (*code == '"' || *code == '\\') {
        output += {'\\', whole.front()};
    } else if (*code == '\n') {
        output += "\\n";
    } else if (*code < 0x20 || (*code >= 0x80 && *code <= 0x9f) || *code == 0x2028 || *code == 0x2029) {
        // A terminal may obey the C1 controls too, and some readers end a line at the last two.
        output += fmt::format("\\u{:04x}", unsigned{*code});
    } else {
        output += whole.substr(0, whole.size() - text.size());
    }
}

} // namespace

// The last byte tells whether a value came before, so the writer needs no state.
void JsonWriter::separate() {
    if (output_->empty()) {
        return;
    }
    const char last = output_->back();
    if (last != '{' && last != '[' && last != ':' && last != '\n') {
        output_->push_back(',');
    }
}

JsonWriter& JsonWriter::key(std::string_view name) {
    write_text(name);
    output_->push_back(':');
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    separate();
    output_->append(json);
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    output_->push_back(bracket);
    return *this;
}

void JsonWriter::write_text(std::string_view text) {
    separate();
    output_->push_back('"');
    if (is_plain_json_text(text)) {
        output_->append(text);
    } else {
        while (!text.empty()) {
            append_escaped(*output_, text);
        }
    }
    output_->push_back('"');
}

} // namespace forage::plugin
