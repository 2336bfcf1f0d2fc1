//! Any bytes, as a file and as a number. Nothing may panic, and codes must equal big integers.
//! Pass `-- -close_fd_mask=3` to hide what the commands print.

#![no_main]

use std::sync::LazyLock;

use hamhop::{BigUint, CodeFormat, Notation};
use tempfile::NamedTempFile;

const COMMANDS: [&str; 19] = [
    "clusters FILE",
    "clusters FILE --as hex --skip-invalid",
    "clusters FILE --as int --width 70 --format json",
    "clusters FILE --column a --counts 2 --skip-invalid --unit jamo",
    "clusters FILE --column 1 --group-by 2 --encoding cp949",
    "pairs FILE --id name",
    "near --queries FILE --in FILE --best --rows",
    "ladder --queries FILE --in FILE --column 1 --resize",
    "ladder a b --in FILE --column 1 --score 2 --uphill --format dot",
    "stats FILE --diameter",
    "dedupe FILE --skip-invalid",
    "dedupe FILE --column a --input-format json",
    "dedupe FILE --column 2.. --unit token --wildcard N",
    "pairs FILE --column 1,2 -k 1,1 --slice 2- --matrix",
    "pairs FILE --as base64 --extract :(.*) --no-quotes --skip-invalid",
    "near --queries FILE --in FILE --column 1 --query-column 1 --all-columns --encoding sjis",
    "near --self --in FILE --top 2 --input-format fastq",
    "solve FILE",
    "prev --explain -- TEXT",
];

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let text = String::from_utf8_lossy(bytes);
    std::fs::write(FILE.path(), bytes).unwrap();
    let arguments =
        COMMANDS[usize::from(choice) % COMMANDS.len()].split(' ').map(|word| match word {
            "FILE" => FILE.path().into(),
            "TEXT" => (&*text).into(),
            word => word.into(),
        });
    hamhop_cli::run(["hamhop".into(), "--threads=1".into()].into_iter().chain(arguments));

    check_code(&text, Notation::Hex, 16, usize::from(choice) + 1);
    check_code(&text, Notation::Int, 10, usize::from(choice) + 1);
});

fn check_code(text: &str, notation: Notation, radix: u32, width: usize) {
    if !text.chars().all(|c| c.is_digit(radix)) {
        return;
    }
    let format = CodeFormat::new(notation, Some(width), []).unwrap();
    let mut codes = format.codes();
    let code = format.push(text, &mut codes).ok().and_then(|()| codes.get(0));
    let value =
        code.map(|words| words.iter().fold(BigUint::ZERO, |value, &word| (value << 64) + word));
    assert_eq!(
        value,
        BigUint::parse_bytes(text.as_bytes(), radix).filter(|value| value.bits() <= width as u64)
    );
}
