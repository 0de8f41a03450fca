package stat

import "context"

// A Role says what a caller may do.
type Role string

// The roles.
const (
	RoleAdmin Role = "admin"
	RoleUser  Role = "user"
)

// A Caller is whoever a core call is made for. Reports belong to the caller that made them.
type Caller struct {
	ID   string
	Role Role
}

// LocalCaller is the person at this machine, who needs no sign-in.
var LocalCaller = Caller{ID: "local", Role: RoleAdmin}

type callerKey struct{}

// WithCaller returns a context that carries the caller.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// CallerOf returns the context's caller: LocalCaller unless a door set another.
func CallerOf(ctx context.Context) Caller {
	if c, ok := ctx.Value(callerKey{}).(Caller); ok {
		return c
	}
	return LocalCaller
}
