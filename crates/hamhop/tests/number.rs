//! `next` and `prev` against scanning.

use hamhop::{BigUint, lessons, next_within, next_within_slice, prev_within, prev_within_slice};

#[test]
fn every_byte_and_radius_equals_a_scan() {
    for x in 0..=u8::MAX {
        for k in (0..=10).chain([u32::MAX]) {
            let near = |y: &u8| (x ^ y).count_ones() <= k;
            assert_eq!(next_within(x, k), (x..=u8::MAX).skip(1).find(near), "next {x} {k}");
            assert_eq!(prev_within(x, k), (0..x).rev().find(near), "prev {x} {k}");
        }
    }
}

#[test]
fn big_integers_equal_a_scan() {
    for x in 0..1100u32 {
        for k in 1..=5 {
            let near = |y: &u32| (x ^ y).count_ones() <= k;
            assert_eq!(next_within(BigUint::from(x), k), (x + 1..).find(near).map(BigUint::from));
            assert_eq!(
                prev_within(BigUint::from(x), k),
                (0..x).rev().find(near).map(BigUint::from)
            );
        }
    }
    assert_eq!(next_within(BigUint::from(7u8), 0), None);
}

#[test]
fn wide_primitives_equal_big_integers_until_they_overflow() {
    let runs = (0..128).flat_map(|bit| {
        [1u128 << bit, (1 << bit) - 1, u128::MAX << bit, u128::MAX >> bit, 5 << bit]
    });
    for x in runs {
        for k in [1, 2, 3, 63, 64, 65, 127, 128, 129] {
            let big = [next_within(BigUint::from(x), k), prev_within(BigUint::from(x), k)];
            assert_eq!(
                [next_within(x, k), prev_within(x, k)],
                big.clone().map(|y| y?.try_into().ok())
            );
            if let Ok(x) = u64::try_from(x) {
                assert_eq!([next_within(x, k), prev_within(x, k)], big.map(|y| y?.try_into().ok()));
            }
        }
    }
}

#[test]
fn slices_equal_single_numbers_and_name_the_first_failure() {
    let numbers: Vec<u64> = (1..1000).map(|n: u64| n.pow(6) | ((1 << (n % 50)) - 1)).collect();
    let mut answers = vec![0; numbers.len()];
    for k in 1..4 {
        assert_eq!(next_within_slice(&numbers, k, &mut answers), Ok(()));
        assert!(numbers.iter().zip(&answers).all(|(&x, &y)| next_within(x, k) == Some(y)));
        assert_eq!(prev_within_slice(&numbers, k, &mut answers), Ok(()));
        assert!(numbers.iter().zip(&answers).all(|(&x, &y)| prev_within(x, k) == Some(y)));
    }
    assert_eq!(next_within_slice(&[1, 255u8, 255], 2, &mut [0; 3]), Err(1));
    assert_eq!(prev_within_slice(&[1, 2, 0u32], 2, &mut [0; 3]), Err(2));
}

#[test]
fn the_lesson_has_its_answers() {
    assert_eq!(lessons::different_bits(&[2, 3, 5, 6, 7, 11, 13]), [3, 5, 6, 7, 11, 13, 14]);
    assert_eq!(lessons::different_bits(&[0, 10u64.pow(15)]), [1, 10u64.pow(15) + 1]);
}
