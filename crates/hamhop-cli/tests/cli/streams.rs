//! The command as a co-process, and the files that it writes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::HAMHOP;

/// Writes each question, and waits for its answer before it writes the next.
fn converse(arguments: &str, turns: &[(&str, &str)]) {
    let mut command = Command::new(HAMHOP);
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for (question, answer) in turns {
        stdin.write_all(question.as_bytes()).unwrap();
        assert_eq!(
            lines.recv_timeout(Duration::from_secs(60)).as_deref(),
            Ok(*answer),
            "{question}"
        );
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn each_line_is_answered_as_it_comes() {
    let near = "near --queries - --best --no-header";
    let (cold, warm) = ("cold\tcold\t0\texact", "warm\twarm\t0\texact");
    converse(near, &[("cold\n", cold), ("warm\r\nco", warm), ("ld\n", cold)].repeat(50));
    converse(near, &[("@a\ncold\n+\nIIII\n", cold), ("@b\nwarm\n+\nIIII\n", warm)]);
    converse(near, &[("\"cold\"\n", cold), ("\"warm\"\n", warm)]);
    let table = format!("{near} --query-column w");
    converse(&table, &[("w,n\ncold,1\n", cold), ("warm,\"2\n3\"\n", warm)]);
    converse(&table, &[("{\"w\": \"cold\"}\n", cold), ("{\"w\": \"warm\"}\n", warm)]);
    converse("solve", &[("[2, 7]\n", "[3,11]"), ("{\"numbers\":\n[1]}\n", "[2]")]);
    converse("next", &[("2\n", "3"), ("7\n", "11")]);
}

#[cfg(unix)]
#[test]
fn a_picture_is_written_whole_and_never_over_the_list() {
    let folder = tempfile::tempdir().unwrap();
    let shell = |script: &str| {
        let script = format!("draw() {{ '{HAMHOP}' ladder cat cot --steps \"$@\"; }}; {script}");
        crate::finish(
            Command::new("sh").args(["-c", &script]).current_dir(&folder).stdout(Stdio::piped()),
            b"",
        )
    };
    shell(
        "printf 'cat\\ncot\\n' >list; ln list hard; ln -s list soft; echo old >old.svg; ln -s old.svg link",
    );
    for names in ["--in list --svg hard", "--in list --svg soft", "--in - --svg list <list"] {
        shell(&format!("draw {names}")).says(2, &["overwrite"]);
    }
    shell("trap '' XFSZ; ulimit -f 0; draw --svg old.svg").says(2, &["cannot write old.svg"]);
    shell("cat list old.svg; ls -A | wc -l | tr -d ' '").prints("cat / cot / old / 5");

    shell("chmod 640 old.svg; draw --svg link; tail -n 1 old.svg; ls -l old.svg | cut -c 1-10")
        .prints("1 / </svg> / -rw-r-----");
    shell("draw --svg /dev/stdout | tail -n 2").prints("</svg> / 1");
    shell("draw --svg /dev/stdout >both; tail -n 2 both").prints("</svg> / 1");
    shell("draw --svg /dev/null").prints("1");
}
