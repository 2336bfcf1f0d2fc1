//! Which neighbours `near` is asked for: the nearest, the list's own, those in a group.

use crate::{run, run_beside};

const LIST: &str = "id,seq,gene\na,AAAA,V1\nb,AAAA,V2\nc,AATT,V1\nd,,V1\ne,GGGG,V2\n";

fn near(options: &str, queries: &str) -> crate::Ran {
    run_beside(&[("list", LIST)], &format!("near --in list --column seq {options}"), queries)
}

#[test]
fn the_nearest_need_no_radius() {
    near("CCTT --top 2 --no-header", "").prints("CCTT|AATT|2 / CCTT|AAAA|4");
    near("CCTT --top 9 --id id --no-header", "")
        .prints("CCTT|c|2 / CCTT|a|4 / CCTT|b|4 / CCTT|e|4");
    near("CCTT --top 2 -k 3 --no-header", "").prints("CCTT|AATT|2");
    near("CCTT --top 1 --best", "").says(2, &["--top", "--best"]);
}

#[test]
fn the_list_may_be_its_own_queries() {
    near("--self --top 1 --no-header", "")
        .prints("AAAA|AATT|2 / AAAA|AATT|2 / AATT|AAAA|2 / GGGG|AAAA|4");
    near("--self --top 1 --id id --no-header", "").prints("a|b|0 / b|a|0 / c|a|2 / e|a|4");
    near("--self --top 1 --rows --group-by gene --no-header", "")
        .prints("1|3|2 / 2|5|4 / 3|1|2 / 5|2|4");
    near("--self --count -k 2 --no-header", "").prints("AAAA|1|1 / AAAA|1|1 / AATT|1|0 / GGGG|0|0");
    run("near --self --in - --as hex --count --no-header", "0f\n0e").prints("0f|1|0 / 0e|1|0");
}

#[test]
fn one_table_is_matched_against_another() {
    let queries = "id,cdr3,v\nq1,AAAT,V1*01\nq2,AAAT,V3\nq3,AAAT,\n";
    let join = |options: &str| {
        near(
            &format!(
                "--queries - --query-column cdr3 --group-by gene --query-group-by v --group-extract ^[^*]+ {options}"
            ),
            queries,
        )
    };
    join("--query-id id,v --id id --no-header")
        .prints("q1:V1*01|a|1 / q1:V1*01|c|1")
        .says(0, &["group key"]);
    join("--all-columns").prints("id|cdr3|v|id_listed|seq|gene|distance / q1|AAAT|V1*01|a|AAAA|V1|1 / q1|AAAT|V1*01|c|AATT|V1|1");
    join("--all-columns --best --no-header")
        .prints("q1|AAAT|V1*01||||1|ambiguous / q2|AAAT|V3|||||none");
    join("--all-columns --count")
        .prints("id|cdr3|v|neighbours|equal / q1|AAAT|V1*01|2|0 / q2|AAAT|V3|0|0");
    near("GGGA --all-columns", "").prints("query|id|seq|gene|distance / GGGA|e|GGGG|V2|1");
    near("GGGA --group-by gene", "").says(2, &["--group-by", "--queries"]);
    near("--queries - --query-column cdr3 --group-by gene", queries)
        .says(2, &["no column \"gene\""]);
    near("--queries - --query-column cdr3 --group-by gene --query-group-by v,id", queries)
        .says(2, &["as many columns"]);
}

#[test]
fn words_may_gain_or_lose_a_letter() {
    run("near cat --in - --resize --no-header", "at\ncoat\ncot\ncoats")
        .prints("cat|at|1 / cat|coat|1 / cat|cot|1");
    assert!(run("near cold --resize", "").out.contains("cold\tscold\t1"));
    run("near cat --resize --wildcard x", "").says(2, &["wildcard"]);
}
