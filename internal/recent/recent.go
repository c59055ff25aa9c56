// Package recent keeps the last few of something that is costly to make.
package recent

import (
	"slices"
	"sync"
)

// A Cache forgets what was used longest ago. It is meant for tens of entries, and is safe for concurrent use.
type Cache[K comparable, V any] struct {
	// Size is the most that it keeps.
	Size int

	lock    sync.Mutex
	entries []entry[K, V]
}

type entry[K, V any] struct {
	key   K
	value V
}

// Get finds a value.
func (c *Cache[K, V]) Get(key K) (value V, found bool) {
	c.lock.Lock()
	defer c.lock.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry[K, V]) bool { return e.key == key })
	if i < 0 {
		return value, false
	}
	e := c.entries[i]
	c.entries = append(slices.Delete(c.entries, i, i+1), e)
	return e.value, true
}

// Put keeps a value.
func (c *Cache[K, V]) Put(key K, value V) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, func(e entry[K, V]) bool { return e.key == key }), entry[K, V]{key, value})
	c.entries = slices.Delete(c.entries, 0, max(0, len(c.entries)-c.Size))
}

// Make finds a value, or makes and keeps it.
func (c *Cache[K, V]) Make(key K, create func() (V, error)) (V, error) {
	if value, found := c.Get(key); found {
		return value, nil
	}
	value, err := create()
	if err == nil {
		c.Put(key, value)
	}
	return value, err
}
