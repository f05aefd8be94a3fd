#include "csv.hpp"

#include "json_parts.hpp"

#include <forage/plugin/json_writer.hpp>
#include <forage/text/fields.hpp>

#include <algorithm>
#include <utility>

namespace forage::plugin::detail {

namespace {

constexpr std::size_t sampled_answers = 1000;

} // namespace

std::string CsvTable::add(std::string_view answers) {
    std::string output;
    for (std::string_view answer = take_json(answers); !answer.empty(); answer = take_json(answers)) {
        if (has_header_) {
            write_answer(output, answer);
            continue;
        }
        held_.emplace_back(answer);
        holds_solved_ |= find_member(inside(answer), "status") == R"("solved")";
        if (holds_solved_ && held_.size() > sampled_answers) {
            output += release(false);
        }
    }
    return output;
}

std::string CsvTable::release(bool is_complete) {
    std::string output;
    // A command that only fails has said why on standard error.
    if (held_.empty() ||
        (is_complete && held_.size() == 1 && find_member(inside(held_[0]), "status") == R"("invalid")")) {
        return output;
    }
    for (const std::string& answer : held_) {
        write_answer(output, answer); // With no header yet, this only finds the columns.
    }
    if (!is_complete) {
        set_cell("limit", false, {});
        set_cell("error", false, {});
    }
    std::ranges::stable_sort(columns_, {}, [](const Column& column) {
        return column.is_of_item ? 0 : column.name == "limit" || column.name == "error" ? 2 : 1;
    });
    for (const Column& column : columns_) {
        const bool is_taken = std::ranges::find(columns_, column.name, &Column::name)->is_of_item != column.is_of_item;
        text::append_csv_text(output, is_taken ? "answer." + column.name : column.name);
        output += ',';
    }
    is_complete_ = is_complete;
    end_line(output, "other_fields");
    has_header_ = true;
    for (const std::string& answer : std::exchange(held_, {})) {
        write_answer(output, answer);
    }
    return output;
}

void CsvTable::end_line(std::string& output, std::string_view last_cell) const {
    if (is_complete_) {
        output.pop_back();
    } else {
        text::append_csv_text(output, last_cell);
    }
    output += '\n';
}

void CsvTable::write_answer(std::string& output, std::string_view answer) {
    for (Column& column : columns_) {
        column.value = {};
    }
    other_fields_[0].clear();
    set_cells(inside(answer), false);
    const std::string_view list = list_field_.empty() ? "" : find_member(inside(answer), list_field_);
    std::string_view items = list.starts_with('[') ? inside(list) : "";
    std::string_view item = take_json(items);
    // An answer with no items still has a row, which shows its status.
    do {
        if (item.starts_with('{')) {
            set_cells(inside(item), true);
        } else if (!item.empty()) {
            set_cell(list_field_, true, item);
        }
        write_row(output);
        item = take_json(items);
    } while (!item.empty());
}

void CsvTable::write_row(std::string& output) {
    if (!has_header_) {
        return;
    }
    for (Column& column : columns_) {
        const std::string_view value = column.is_of_item ? std::exchange(column.value, {}) : column.value;
        if (value.starts_with('"')) {
            text::append_csv_text(output, unescaped(value));
        } else if (value.starts_with('[')) {
            text::append_csv_text(output, value);
        } else if (value != "null") {
            output += value;
        }
        output += ',';
    }
    const std::string of_item = std::exchange(other_fields_[1], {});
    const std::string others = other_fields_[0] + (of_item.empty() || other_fields_[0].empty() ? "" : ",") + of_item;
    end_line(output, others.empty() ? "" : '{' + others + '}');
}

void CsvTable::set_cells(std::string_view members, bool is_of_item, const std::string& prefix) {
    for (std::string_view key = take_json(members); !key.empty(); key = take_json(members)) {
        const std::string name = prefix + unescaped(key);
        const std::string_view value = take_json(members);
        if (value.starts_with('{')) {
            set_cells(inside(value), is_of_item, name + '.');
        } else if (is_of_item || list_field_.empty() || !value.starts_with('[')) { // No list is repeated for each item.
            set_cell(name, is_of_item, value);
        }
    }
}

void CsvTable::set_cell(std::string_view name, bool is_of_item, std::string_view value) {
    const auto is_it = [&](const Column& column) { return column.is_of_item == is_of_item && column.name == name; };
    if (const auto found = std::ranges::find_if(columns_, is_it); found != columns_.end()) {
        found->value = value;
    } else if (has_header_) {
        JsonWriter{other_fields_[is_of_item ? 1 : 0]}.key(name).raw(value);
    } else {
        columns_.push_back({.name = std::string{name}, .is_of_item = is_of_item});
    }
}

} // namespace forage::plugin::detail
