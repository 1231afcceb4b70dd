"""Correct spelling with edits, a trie and anagram groups: dicts and sets of strs."""

LETTERS = "aeinorstl"


def make_words(count):
    words, state = {}, 11
    for _ in range(count):
        state = state * 48271 % 2147483647
        word = "".join(LETTERS[state // 9**k % 9] for k in range(3 + state % 5))
        words[word] = words.get(word, 0) + 1
    return words


def edits(word):
    splits = [(word[:i], word[i:]) for i in range(len(word) + 1)]
    dropped = {left + right[1:] for left, right in splits if right}
    changed = {left + letter + right[1:] for left, right in splits if right for letter in LETTERS}
    return dropped | changed | {left + letter + right for left, right in splits for letter in LETTERS}


def trie_size(words):
    root, nodes = {}, 0
    for word in words:
        node = root
        for letter in word:
            if letter not in node:
                node[letter] = {}
                nodes += 1
            node = node[letter]
    return nodes


def main(count):
    words = make_words(count)
    groups = {}
    for word in words:
        groups.setdefault("".join(sorted(word)), []).append(word)
    found = 0
    for word in list(words)[:14000]:
        known = [(words[edit], edit) for edit in edits(word[::-1]) if edit in words]
        found += len(max(known, default=(0, ""))[1])
    print(len(words), trie_size(words), max(map(len, groups.values())), found)


main(200000)
