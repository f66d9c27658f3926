package quiet

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

type conn struct {
	net.Conn
	socket syscall.RawConn
}

func wrap(plain net.Conn) net.Conn {
	if system, ok := plain.(syscall.Conn); ok {
		if socket, err := system.SyscallConn(); err == nil {
			return &conn{Conn: plain, socket: socket}
		}
	}
	return plain
}

func (c *conn) Read(into []byte) (count int, err error) {
	if len(into) == 0 {
		return 0, nil
	}
	var errno unix.Errno
	err = c.socket.Read(func(fd uintptr) bool {
		count, errno = transfer(unix.SYS_RECVFROM, fd, into)
		return errno != unix.EAGAIN
	})
	if err == nil && errno == 0 && count == 0 {
		return 0, io.EOF
	}
	return count, c.failure("read", err, errno)
}

func (c *conn) Write(data []byte) (sent int, err error) {
	var errno unix.Errno
	err = c.socket.Write(func(fd uintptr) bool {
		for errno = 0; sent < len(data) && errno == 0; {
			var count int
			count, errno = transfer(unix.SYS_SENDTO, fd, data[sent:])
			sent += count
		}
		return errno != unix.EAGAIN
	})
	return sent, c.failure("write", err, errno)
}

func (c *conn) failure(op string, waiting error, errno unix.Errno) error {
	if waiting != nil || errno == 0 {
		return waiting
	}
	return &net.OpError{Op: op, Net: c.LocalAddr().Network(), Source: c.LocalAddr(), Addr: c.RemoteAddr(), Err: os.NewSyscallError(op, errno)}
}

// transfer never blocks, so no signal can interrupt it.
func transfer(call, fd uintptr, data []byte) (int, unix.Errno) {
	count, _, errno := unix.RawSyscall6(call, fd, uintptr(unsafe.Pointer(&data[0])), uintptr(len(data)),
		unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL, 0, 0)
	if errno != 0 {
		return 0, errno
	}
	return int(count), 0
}
