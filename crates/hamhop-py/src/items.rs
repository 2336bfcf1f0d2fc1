//! Python values as a column of items.

use hamhop::{CodeError, CodeFormat, Codes, Item, Notation, Texts};
use num_bigint::{BigInt, BigUint};
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyFloat, PyList, PyString};

use crate::arrays::copied;
use crate::error::{raise, value_error};

/// Items on their way into a call.
#[pyclass(module = "hamhop._native")]
pub struct Items {
    pub items: hamhop::Items,
    /// How strings are read, if the items are codes.
    pub format: Option<CodeFormat>,
}

#[pymethods]
impl Items {
    /// The items of a new index. `kind` is `text`, `hex` or `int`; without it the values decide.
    #[staticmethod]
    fn from_list(
        values: &Bound<PyList>,
        kind: Option<&str>,
        width: Option<usize>,
    ) -> PyResult<Self> {
        let first = values
            .iter()
            .find(|value| !is_missing(value) && text(value).is_none_or(|text| !text.is_empty()));
        let first_text = first.as_ref().and_then(text);
        let notation = match kind {
            Some("hex") => Notation::Hex,
            Some("int") => Notation::Int,
            None if first.is_some() && first_text.is_none() => Notation::Int,
            Some("text") | None if width.is_some() => {
                return Err(value_error("width goes with kind='hex' or kind='int'"));
            }
            Some("text") | None => {
                let texts = texts(values)?;
                let learnt = hamhop::column::Reading::learn(texts.iter(), &Default::default());
                if kind.is_none() && learnt.is_err() {
                    return Err(value_error(
                        "the items look like hashes; give kind='hex' or kind='int' to \
                         compare their bits, or kind='text' for their letters",
                    ));
                }
                return Ok(Items { items: texts.into(), format: None });
            }
            Some(other) => {
                return Err(value_error(format!(
                    "kind must be 'text', 'hex' or 'int', not {other:?}"
                )));
            }
        };
        codes(values, CodeFormat::new(notation, width, first_text).map_err(value_error)?)
    }

    fn __len__(&self) -> usize {
        self.items.len()
    }

    #[staticmethod]
    fn from_words(words: PyReadonlyArray1<u64>) -> PyResult<Self> {
        Items::of_codes(copied(&words)?.into())
    }

    #[staticmethod]
    fn from_bytes(rows: PyReadonlyArray2<u8>) -> PyResult<Self> {
        let mut codes = Codes::new(rows.shape()[1].saturating_mul(8)).map_err(value_error)?;
        codes.extend_from_bytes(rows.as_slice()?).map_err(raise)?;
        Items::of_codes(codes)
    }
}

impl Items {
    /// `values` as codes in this `format`, or else as text.
    pub fn in_format(values: &Bound<PyList>, format: Option<&CodeFormat>) -> PyResult<Self> {
        match format {
            Some(format) => codes(values, format.clone()),
            None => Ok(Items { items: texts(values)?.into(), format: None }),
        }
    }

    /// The first two: the ends of a ladder, or of a distance.
    pub fn two(&self) -> PyResult<(Item<'_>, Item<'_>)> {
        self.items
            .get(0)
            .zip(self.items.get(1))
            .ok_or_else(|| value_error("one of the two items is empty or missing"))
    }

    fn of_codes(codes: Codes) -> PyResult<Self> {
        let format =
            CodeFormat::new(Notation::Int, Some(codes.width()), []).map_err(value_error)?;
        Ok(Items { items: codes.into(), format: Some(format) })
    }
}

/// The group of each record.
#[pyclass(frozen, module = "hamhop._native")]
pub struct Groups(pub hamhop::Groups);

#[pymethods]
impl Groups {
    /// From `columns` of strings and missing values.
    #[new]
    fn new(columns: Vec<Bound<PyList>>) -> PyResult<Self> {
        let columns = columns.iter().map(texts).collect::<PyResult<Vec<Texts>>>()?;
        hamhop::Groups::new(&columns).map(Groups).map_err(raise)
    }
}

fn texts(values: &Bound<PyList>) -> PyResult<Texts> {
    let mut texts = Texts::default();
    texts.reserve(values.len(), 0).map_err(raise)?;
    for (position, value) in values.iter().enumerate() {
        match text(&value) {
            Some(text) => texts.reserve(1, text.len()).map(|()| texts.push(text)).map_err(raise)?,
            None if is_missing(&value) => texts.push(""),
            None => return Err(unsuitable(&value, position, "a string")),
        }
    }
    Ok(texts)
}

fn codes(values: &Bound<PyList>, format: CodeFormat) -> PyResult<Items> {
    let mut codes = format.codes();
    codes.reserve(values.len()).map_err(raise)?;
    let integers = CodeFormat::new(Notation::Int, Some(codes.width()), []).map_err(value_error)?;
    for (position, value) in values.iter().enumerate() {
        let pushed = if let Some(text) = text(&value) {
            format.push(text, &mut codes)
        } else if value.is_instance_of::<PyBool>() {
            return Err(unsuitable(&value, position, "an integer"));
        } else if let Ok(word) = value.extract::<u64>() {
            codes.push(&[word])
        } else if let Ok(integer) = value.extract::<BigInt>() {
            integers.push(&integer.to_string(), &mut codes)
        } else if is_missing(&value) {
            format.push("", &mut codes)
        } else if let Ok(row) = value.extract::<PyReadonlyArray1<u8>>() {
            integers.push(&BigUint::from_bytes_be(&row.as_array().to_vec()).to_string(), &mut codes)
        } else {
            return Err(unsuitable(&value, position, "an integer"));
        };
        pushed.map_err(|error| {
            let cure = if matches!(error, CodeError::TooWide(_) | CodeError::Uneven { .. }) {
                "; give the index a width"
            } else {
                ""
            };
            value_error(format!("the item at position {position} {error}{cure}"))
        })?;
    }
    Ok(Items { items: codes.into(), format: Some(format) })
}

/// The trimmed text of a string, or of bytes in UTF-8.
#[inline]
pub fn text<'a>(value: &'a Bound<PyAny>) -> Option<&'a str> {
    let text = match value.cast::<PyString>() {
        Ok(string) => string.to_str().ok()?,
        Err(_) => str::from_utf8(value.cast::<PyBytes>().ok()?.as_bytes()).ok()?,
    };
    Some(hamhop::trim(text))
}

/// Whether `value` is `None`, NaN or the missing value of pandas.
fn is_missing(value: &Bound<PyAny>) -> bool {
    value.is_none()
        || value.cast::<PyFloat>().is_ok_and(|float| float.value().is_nan())
        || value.get_type().name().is_ok_and(|name| name == "NAType")
}

fn unsuitable(value: &Bound<PyAny>, position: usize, expected: &str) -> PyErr {
    if value.is_instance_of::<PyString>() || value.is_instance_of::<PyBytes>() {
        return value_error(format!("the item at position {position} is not valid Unicode text"));
    }
    let found = value.get_type().name().map_or(String::new(), |name| name.to_string());
    let cure =
        if found == "float" { "; for integers with gaps, pandas has the type Int64" } else { "" };
    PyTypeError::new_err(format!(
        "the item at position {position} must be {expected}, not {found}{cure}"
    ))
}
