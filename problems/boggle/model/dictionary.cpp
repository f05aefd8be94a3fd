#include <forage/boggle/dictionary.hpp>
#include <forage/boggle/model/lexicon.hpp>

namespace forage::boggle {

Dictionary::Dictionary(const std::vector<std::string>& entries, WordRules rules) {
    std::string lines;
    for (const std::string& entry : entries) {
        lines += entry.find('\n') == std::string::npos ? std::string_view{entry} : std::string_view{};
        lines += '\n';
    }
    *this = from_lines(lines, rules);
}

Dictionary Dictionary::from_lines(std::string_view lines, WordRules rules) {
    Dictionary dictionary;
    dictionary.lexicon_ = std::make_shared<const detail::Lexicon>(lines, rules);
    return dictionary;
}

std::size_t Dictionary::size() const { return lexicon_->size(); }

bool Dictionary::contains(std::string_view letters) const {
    return lexicon_->trie().nodes[lexicon_->node_of(letters)].points() != 0;
}

bool Dictionary::has_prefix(std::string_view letters) const { return lexicon_->node_of(letters) != detail::Trie::dead; }

} // namespace forage::boggle
