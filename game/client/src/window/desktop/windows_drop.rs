//! Takes the files and the text that are dropped on the window, on Windows.
//!
//! The window library takes only files, and never reports them. It also reads each one whole, and
//! aborts if it cannot, as with a folder.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::os::windows::ffi::OsStringExt;
use std::ptr::null_mut;
use std::rc::Rc;
use std::slice;

use windows::Win32::Foundation::{HGLOBAL, HWND, POINTL};
use windows::Win32::System::Com::{DVASPECT_CONTENT, FORMATETC, IDataObject, TYMED_HGLOBAL};
use windows::Win32::System::Memory::{GlobalLock, GlobalSize, GlobalUnlock};
use windows::Win32::System::Ole::{
    CF_HDROP, CF_UNICODETEXT, CLIPBOARD_FORMAT, DROPEFFECT, DROPEFFECT_COPY, DROPEFFECT_NONE,
    IDropTarget, IDropTarget_Impl, OleInitialize, RegisterDragDrop, ReleaseStgMedium,
};
use windows::Win32::System::SystemServices::MODIFIERKEYS_FLAGS;
use windows::Win32::UI::Shell::{DragAcceptFiles, DragQueryFileW, HDROP};
use windows_core::{Ref, Result, implement};

use crate::dropped::Dropped;

/// In place of a file's index, this asks how many there are.
const COUNT_FILES: u32 = u32::MAX;

/// What has been dropped, and not yet taken. Windows fills it on the window's thread, between frames.
#[derive(Clone, Default)]
pub(super) struct DropQueue(Rc<RefCell<Vec<Dropped>>>);

impl DropQueue {
    /// Takes over the drops on `window`, which must belong to this thread.
    pub(super) fn register(&self, window: windows_sys::Win32::Foundation::HWND) -> Result<()> {
        let target = DropTarget { queue: self.clone(), effect: Cell::new(DROPEFFECT_NONE) };
        // SAFETY: the window is this thread's, and Windows keeps a reference of its own to the target.
        unsafe {
            DragAcceptFiles(HWND(window), false);
            OleInitialize(None)?;
            RegisterDragDrop(HWND(window), &IDropTarget::from(target))
        }
    }

    pub(super) fn take(&self) -> Vec<Dropped> {
        self.0.take()
    }
}

#[implement(IDropTarget, Agile = false)]
struct DropTarget {
    queue: DropQueue,
    /// What dropping the thing that is being dragged would do. The pointer shows it.
    effect: Cell<DROPEFFECT>,
}

impl DropTarget {
    fn answer(&self, effect: *mut DROPEFFECT) -> Result<()> {
        // SAFETY: Windows gives each of the target's methods a place for its answer.
        unsafe { effect.write(self.effect.get()) };
        Ok(())
    }
}

impl IDropTarget_Impl for DropTarget_Impl {
    fn DragEnter(
        &self,
        data: Ref<IDataObject>,
        _keys: MODIFIERKEYS_FLAGS,
        _at: &POINTL,
        effect: *mut DROPEFFECT,
    ) -> Result<()> {
        let data = data.ok()?;
        // SAFETY: the request outlives the call.
        let has = |format| unsafe { data.QueryGetData(&request(format)) }.0 == 0;
        let is_wanted = has(CF_HDROP) || has(CF_UNICODETEXT);
        self.effect.set(if is_wanted { DROPEFFECT_COPY } else { DROPEFFECT_NONE });
        self.answer(effect)
    }

    fn DragOver(
        &self,
        _keys: MODIFIERKEYS_FLAGS,
        _at: &POINTL,
        effect: *mut DROPEFFECT,
    ) -> Result<()> {
        self.answer(effect)
    }

    fn DragLeave(&self) -> Result<()> {
        Ok(())
    }

    fn Drop(
        &self,
        data: Ref<IDataObject>,
        _keys: MODIFIERKEYS_FLAGS,
        _at: &POINTL,
        effect: *mut DROPEFFECT,
    ) -> Result<()> {
        let data = data.ok()?;
        let dropped = read(data, CF_HDROP, files).or_else(|_| read(data, CF_UNICODETEXT, text))?;
        self.queue.0.borrow_mut().extend(dropped);
        self.answer(effect)
    }
}

/// Asks for `format` as a block of memory.
fn request(format: CLIPBOARD_FORMAT) -> FORMATETC {
    FORMATETC {
        cfFormat: format.0,
        ptd: null_mut(),
        dwAspect: DVASPECT_CONTENT.0,
        lindex: -1,
        tymed: TYMED_HGLOBAL.0.cast_unsigned(),
    }
}

fn read(
    data: &IDataObject,
    format: CLIPBOARD_FORMAT,
    decode: fn(HGLOBAL) -> Vec<Dropped>,
) -> Result<Vec<Dropped>> {
    // SAFETY: the medium is of the one kind that was asked for, and is released once, after its use.
    unsafe {
        let mut medium = data.GetData(&request(format))?;
        let dropped = decode(medium.u.hGlobal);
        ReleaseStgMedium(&mut medium);
        Ok(dropped)
    }
}

fn files(memory: HGLOBAL) -> Vec<Dropped> {
    // SAFETY: the memory holds a list of files, and no more is written than the buffer holds.
    let query = |index, buffer: Option<&mut [u16]>| unsafe {
        DragQueryFileW(HDROP(memory.0), index, buffer)
    };
    let file = |index| {
        let mut path = vec![0; query(index, None) as usize + 1];
        let length = query(index, Some(&mut path)) as usize;
        Dropped::File(OsString::from_wide(&path[..length]).into())
    };
    (0..query(COUNT_FILES, None)).map(file).collect()
}

fn text(memory: HGLOBAL) -> Vec<Dropped> {
    // SAFETY: the memory is read only while it is locked, and no further than its size.
    unsafe {
        let start = GlobalLock(memory).cast::<u16>();
        if start.is_null() {
            return Vec::new();
        }
        let units = slice::from_raw_parts(start, GlobalSize(memory) / size_of::<u16>());
        let text = String::from_utf16_lossy(units.split(|&unit| unit == 0).next().unwrap_or(&[]));
        _ = GlobalUnlock(memory);
        vec![Dropped::Text(text)]
    }
}
