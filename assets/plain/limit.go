package plain

import "fmt"

// LimitError says that input is over a documented limit.
type LimitError string

func (e LimitError) Error() string { return string(e) }

// OverLimit formats a LimitError.
func OverLimit(format string, args ...any) error {
	return LimitError(fmt.Sprintf(format, args...))
}

// TooLarge is the LimitError for a size in bytes.
func TooLarge(limit int64) error {
	if limit < 1<<20 {
		return OverLimit("larger than the limit of %d KiB", limit>>10)
	}
	return OverLimit("larger than the limit of %d MiB", limit>>20)
}
