//! Ending a program on Windows together with all that it started.
//!
//! Windows does not end a process's children with it. It does end every process in a job object
//! when the job's last handle is closed, and so also when the guide itself is killed. The crates
//! that wrap these three calls need the crate `windows`, which is slow to build.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};

/// Processes that are killed when this is dropped.
pub struct Job(OwnedHandle);

impl Job {
    /// A job for `child`, and for whatever it starts from now on.
    pub fn around(child: &Child) -> io::Result<Self> {
        let job = Self::new()?;
        // SAFETY: both handles are open for as long as their owners are borrowed.
        succeeded(unsafe {
            AssignProcessToJobObject(job.0.as_raw_handle(), child.as_raw_handle())
        })?;
        Ok(job)
    }

    fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null. The result is null, or a handle that nothing else owns.
        let handle =
            unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let handle = OwnedHandle::try_from(handle).map_err(|_| io::Error::last_os_error())?;

        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second flag keeps a program that has crashed from waiting behind a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is open. The pointer and the size are those of `limits`, which has the
        // type that the second argument names.
        succeeded(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                ptr::from_ref(&limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self(handle))
    }
}

fn succeeded(result: windows_sys::core::BOOL) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
