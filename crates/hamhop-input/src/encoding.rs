//! Encodings, by the names that people know.

use encoding_rs::UTF_8;

/// The encoding of text that has no byte-order mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    pub(crate) named: &'static encoding_rs::Encoding,
    /// Whether it was named for another file, so that this one may be UTF-8 after all.
    pub(crate) is_borrowed: bool,
}

impl Default for Encoding {
    fn default() -> Self {
        Encoding { named: UTF_8, is_borrowed: false }
    }
}

impl Encoding {
    /// The encoding that the web, Windows or Python calls `name`.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase().replace('_', "-");
        let label = match name.as_str() {
            "cp949" | "ms949" | "uhc" => "windows-949",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "cp874" => "windows-874",
            "mac-roman" | "macroman" => "macintosh",
            "utf-8-sig" | "utf8-sig" | "utf-8-bom" | "cp65001" => "utf-8",
            "utf-16-le" | "utf16le" | "utf16" => "utf-16le",
            "utf-16-be" | "utf16be" => "utf-16be",
            name => name,
        };
        let labels = [label.to_owned(), label.replace('-', ""), label.replacen("euc", "euc-", 1)];
        let find =
            |label: &String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        labels.iter().find_map(find).map(|named| Encoding { named, is_borrowed: false })
    }

    /// This encoding, for a second file of which nothing was said. That file is read as UTF-8 if
    /// its first line beyond ASCII is UTF-8.
    pub fn unless_utf8(self) -> Self {
        match self.named.is_ascii_compatible() {
            true => Encoding { is_borrowed: self.named != UTF_8, ..self },
            false => Encoding::default(),
        }
    }

    /// The encoding of a file whose first line beyond ASCII is `line`.
    pub(crate) fn settle(self, line: &[u8]) -> Self {
        // Two bytes of cp949 or Shift JIS are UTF-8 by chance too often, but three are not.
        let decodes =
            self.named.decode_without_bom_handling_and_without_replacement(line).is_some();
        let is_plain = |text: &str| text.chars().any(|c| c.len_utf8() > 2);
        let is_utf8 = str::from_utf8(line)
            .is_ok_and(|text| self.named.is_single_byte() || !decodes || is_plain(text));
        Encoding { named: if is_utf8 { UTF_8 } else { self.named }, is_borrowed: false }
    }
}
